// The "Glossary" tab: a form for the two commonest kinds of entry, and the glossary's whole text.

import { call, Refusal, route } from "../base/api.js";
import { field, form, select, submitButton } from "../base/controls.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { toast } from "../base/toast.js";
import { condition, withSynonym, withTerm } from "./glossary-text.js";

const COMPARISONS = { any: "", is: "=", is_not: "<>", at_least: ">=", at_most: "<=" };
const unsaved = new Map(); // by dataset, so that looking at another tab loses nothing

export async function glossaryView(dataset) {
  const path = route`api/datasets/${dataset.id}/glossary`;
  const { text } = await call("GET", path);
  const editor = h(
    "textarea.code",
    { rows: 22, spellcheck: "false", readonly: !dataset.editable, oninput: () => unsaved.set(dataset.id, editor.value) },
    unsaved.get(dataset.id) ?? text,
  );

  async function save(content = editor.value) {
    editor.value = (await call("PUT", path, { text: content })).text;
    unsaved.delete(dataset.id);
    toast(t("glossary.saved"));
  }

  return h(
    "div.page",
    h("header.page-head", h("div", h("h2", t("tab.glossary")), h("p.hint", t(dataset.editable ? "glossary.lead" : "data.shared")))),
    dataset.editable && h("section.card", h("h3", t("glossary.teach")), entryForm(dataset, editor, save)),
    h("section.card", form(save, field(t("glossary.text"), editor), dataset.editable && submitButton(t("save")))),
  );
}

function entryForm(dataset, editor, save) {
  const isAlone = dataset.tables.length === 1;
  const columns = dataset.tables.flatMap((table) =>
    table.columns.map(({ name, kind }) => ({ kind, path: isAlone ? [name] : [table.name, name] })),
  );
  const word = h("input", { type: "text", required: true, pattern: ".*\\S.*" });
  const column = select(columns.map(({ path }, index) => [index, path.join(".")]));
  const comparison = select(Object.entries(COMPARISONS).map(([key, sign]) => [sign, t(`glossary.${key}`)]));
  const value = h("input", { type: "text", required: true, disabled: true });
  comparison.addEventListener("change", () => (value.disabled = !comparison.value));

  async function add() {
    const { path, kind } = columns[column.value];
    const name = word.value.trim();
    if (comparison.value) {
      const sql = condition(path, kind, comparison.value, value.value.trim());
      if (!sql) throw new Refusal(t("glossary.not_a_number", { name: path.at(-1) }));
      await save(withTerm(editor.value, name, sql));
    } else await save(withSynonym(editor.value, path.join("."), name));
    word.value = value.value = "";
  }

  const fields = Object.entries({ word, column, comparison, value }).map(([key, control]) => field(t(`glossary.${key}`), control));
  return form(add, h("div.field-grid", fields), submitButton(t("add")));
}
