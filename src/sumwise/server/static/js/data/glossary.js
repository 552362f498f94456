// The "Glossary" tab: a form for the two commonest kinds of entry, the words so far, and the whole text.

import { call, Refusal, route } from "../base/api.js";
import { field, form, iconButton, select, submitButton } from "../base/controls.js";
import { fill, h } from "../base/dom.js";
import { t } from "../base/language.js";
import { toast } from "../base/toast.js";
import { condition, entries, withSynonym, withTerm } from "./glossary-text.js";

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
    list(editor.value);
    toast(t("glossary.saved"));
  }

  function list(content) {
    const entry = ({ word, section, meaning }) => {
      // The editor may hold changes since the list was drawn, and they must not be lost.
      const isThis = (each) => each.word === word && each.section === section && each.meaning === meaning;
      const remove = () => save(entries(editor.value).find(isThis)?.without());
      const meant = t(`glossary.means_${section}`, { what: meaning.replaceAll('"', "") });
      return h("li", h("strong", word), h("span", meant), dataset.editable && iconButton("trash", t("delete.named", { name: word }), remove));
    };
    const all = entries(content).map(entry);
    fill(known, h("h3", t("glossary.known")), h("ul.words", all)).hidden = !all.length;
  }

  const known = h("section.card");
  const whole = form(save, field(t("glossary.text"), editor), dataset.editable && submitButton(t("save")));
  list(text);
  return h(
    "div.page",
    h("header.page-head", h("div", h("h2", t("tab.glossary")), h("p.hint", t(dataset.editable ? "glossary.lead" : "data.shared")))),
    dataset.editable && h("section.card", h("h3", t("glossary.teach")), entryForm(dataset, editor, save)),
    known,
    h("details", { open: unsaved.has(dataset.id) || !dataset.editable }, h("summary", t("glossary.as_text")), h("section.card", whole)),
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
