// Shows the code that ran, and lets a query be edited and run again.

import { call } from "../base/api.js";
import { button, field, iconButton } from "../base/controls.js";
import { formDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { toast } from "../base/toast.js";
import { copy } from "./clipboard.js";

const STRINGS = String.raw`'[^']*'|"[^"]*"`;
const KEYWORDS = {
  sql: "select|from|where|group by|order by|partition by|having|qualify|limit|with|as|and|or|not|in|is|null|nulls|first|last|on|left|join|distinct|case|when|then|else|end|asc|desc|over|filter|union|all|between|like",
  python: "import|from|as|def|return|for|in|if|elif|else|while|with|lambda|and|or|not|is|none|true|false",
};

/** `conversation` makes a query editable; `question` is what it answers. */
export function codeCard({ kind, code, description }, conversation, question) {
  const copyCode = () => {
    copy({ "text/plain": code });
    toast(t("copy.done"));
  };
  const edit = () => editDialog(code, conversation, question);
  return h(
    "div.code-card",
    h(
      "header",
      h("h4", t(`code.${kind}`)),
      h("span.hint", description),
      conversation && kind === "sql" && button(t("code.edit"), edit, { look: "quiet", symbol: "edit" }),
      iconButton("copy", t("copy"), copyCode),
    ),
    h("pre", { tabindex: 0 }, coloured(code, KEYWORDS[kind] ?? KEYWORDS.python)),
  );
}

export function outputCard(output) {
  return h("div.code-card", h("header", h("h4", t("code.output"))), h("pre", { tabindex: 0 }, output));
}

function coloured(code, keywords) {
  // With one group, every second piece is a match.
  return code.split(new RegExp(`(${STRINGS}|\\b(?:${keywords})\\b)`, "i")).map((piece, index) => {
    if (index % 2 === 0 || piece.startsWith('"')) return piece;
    return h(piece.startsWith("'") ? "span.string" : "span.keyword", piece);
  });
}

/** A query that fails stays in the editor with its error. One that runs becomes the next turn. */
function editDialog(code, conversation, question) {
  const editor = h("textarea.code", { rows: 12, required: true, spellcheck: "false" }, code);
  editor.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && editor.form.requestSubmit());

  async function run(signal) {
    const body = { dataset_id: conversation.dataset.id, thread_id: conversation.id, sql: editor.value, question };
    const result = await call("POST", "api/query", body, { signal });
    dialog.close();
    conversation.add(result);
  }

  const dialog = formDialog(t("code.edit"), field("SQL", editor, t("code.edit_hint")), t("run"), run, { wide: true });
}
