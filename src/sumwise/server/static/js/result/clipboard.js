// Copies a table so that a spreadsheet pastes numbers as numbers, and text as text.

import { Refusal } from "../base/api.js";
import { button } from "../base/controls.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { toast } from "../base/toast.js";
import { asPercent } from "./format.js";

const FORMULA = /^\s*[=+\-@]/;
// Excel's own mark for a text cell. It keeps the zeros of 00123.
const AS_TEXT = String.raw` style="mso-number-format:'\@'"`;

export function copyButton(view) {
  return button(t("table.copy"), () => copyTable(view.sorted()), { look: "quiet", symbol: "copy" });
}

function copyTable({ columns, kinds = [], styles = [], rows, truncated }) {
  const lines = [
    columns.map((name) => cell(name, "text")),
    ...rows.map((row) => row.map((value, index) => cell(value, kinds[index], styles[index]))),
  ];
  const plain = ({ text }) => (/[\t\r\n"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const marked = ({ text, isText }) => `<td${isText ? AS_TEXT : ""}>${h("td", text).innerHTML}</td>`;
  copy({
    "text/plain": lines.map((line) => line.map(plain).join("\t")).join("\r\n"),
    "text/html": `<table>${lines.map((line) => `<tr>${line.map(marked).join("")}</tr>`).join("")}</table>`,
  });
  toast(t(truncated ? "table.copied_part" : "table.copied", { count: rows.length }));
}

function cell(value, kind, style) {
  if (value == null) return { text: "" };
  if (typeof value === "number") return { text: style?.percent ? `${asPercent(value)}%` : String(value) };
  if (typeof value !== "string") return { text: JSON.stringify(value) };
  const text = kind === "date" ? value.replace("T", " ") : value;
  return { text: kind !== "number" && FORMULA.test(text) ? `'${text}` : text, isText: kind !== "date" };
}

/** Through the copy event, because navigator.clipboard is missing where the page is served over plain HTTP. */
export function copy(flavours) {
  const write = (event) => {
    event.preventDefault();
    for (const [type, content] of Object.entries(flavours)) event.clipboardData.setData(type, content);
  };
  document.addEventListener("copy", write);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", write);
  if (!isCopied) throw new Refusal(t("copy.refused"));
}
