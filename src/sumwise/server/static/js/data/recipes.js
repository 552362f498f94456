// The "Recipes" tab: saved steps, which run on this dataset with no model.

import { startConversation } from "../ask/conversation.js";
import { call, Refusal, route } from "../base/api.js";
import { button, iconButton, pickFiles } from "../base/controls.js";
import { confirmDeletion } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { fileName, saveFile } from "../base/files.js";
import { icon } from "../base/icons.js";
import { languageTag, t } from "../base/language.js";
import { go } from "../base/routes.js";

export async function recipesView(dataset) {
  const { recipes } = await call("GET", "api/recipes");
  const run = (name, body) => startConversation(dataset, name, "api/run", body);
  const runFile = async ([file]) => run(file.name, { recipe: await recipeIn(file) });
  return h(
    "div.page",
    h(
      "header.page-head",
      h("div", h("h2", t("tab.recipes")), h("p.hint", t("recipes.lead"))),
      button(t("recipes.from_file"), () => pickFiles(runFile, { accept: ".json" }), { symbol: "upload" }),
    ),
    recipes.length
      ? h("ul.card.recipes", recipes.map((recipe) => recipeEntry(recipe, run)))
      : h("div.card.empty", icon("repeat"), h("p", t("recipes.empty"))),
  );
}

function recipeEntry({ id, name, created }, run) {
  const path = route`api/recipes/${id}`;

  async function save() {
    const { recipe } = await call("GET", path);
    saveFile(new Blob([JSON.stringify(recipe, null, 2)], { type: "application/json" }), fileName(name, "json"));
  }

  const remove = () => confirmDeletion(name, t("delete.recipe"), () => call("DELETE", path).then(() => go()));
  return h(
    "li",
    h("div", h("strong", name), h("p.hint", new Date(created).toLocaleDateString(languageTag(), { dateStyle: "medium" }))),
    button(t("run"), () => run(name, { recipe_id: id }), { symbol: "play" }),
    iconButton("download", t("download"), save),
    iconButton("trash", t("delete.named", { name }), remove),
  );
}

async function recipeIn(file) {
  try {
    return JSON.parse(await file.text());
  } catch {
    throw new Refusal(t("recipes.not_one", { name: file.name }));
  }
}
