// A table that sorts by a click on its headers.

import { button, iconButton } from "../base/controls.js";
import { fill, h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { languageTag, t } from "../base/language.js";
import { formatsOf } from "./format.js";

const FIRST_ROWS = 100;
const ROWS_AT_A_GLANCE = 10;
const LONGEST_UNWRAPPED = 40;

/** Gives the element, whose `sorted()` is the table in the order shown. `onRow` adds a button to each row; `action` goes below. */
export function tableView(table, { label = t("table"), sortable = true, onRow, formats = formatsOf(table), action } = {}) {
  const { columns, kinds = [] } = table;
  const canSort = sortable && table.rows.length > 1;
  const headers = columns.map(header);
  const body = h("tbody");
  const foot = h("div.table-foot");
  let rows = table.rows;
  let most = FIRST_ROWS;

  function header(name, index) {
    const content = canSort ? h("button", { type: "button", title: t("table.sort"), onclick: () => sortBy(index) }, name, icon("down")) : name;
    return h(kinds[index] === "number" ? "th.number" : "th", { scope: "col" }, content);
  }

  function cell(value, index) {
    const text = formats[index](value);
    if (kinds[index] === "number") return h(value < 0 ? "td.number.negative" : "td.number", { title: value }, text);
    return h(text.length > LONGEST_UNWRAPPED ? "td.long" : "td", text);
  }

  function sortBy(index) {
    const order = { ascending: "descending", descending: null }[headers[index].ariaSort];
    const next = order === undefined ? "ascending" : order;
    for (const each of headers) each.ariaSort = each === headers[index] ? next : null;
    rows = next ? sorted(table.rows, index, next === "ascending" ? 1 : -1) : table.rows;
    draw();
  }

  function showAll() {
    most = Infinity;
    draw();
    scroller.focus();
  }

  function draw() {
    const opener = (row) => h("td.opener", iconButton("list", t("rows.open"), () => onRow(row)));
    fill(body, rows.slice(0, most).map((row) => h("tr", row.map(cell), onRow && opener(row))));
    const count = rows.length;
    fill(
      foot,
      !count && t("table.empty"),
      table.truncated ? t("table.truncated", { count }) : count > ROWS_AT_A_GLANCE && t("table.count", { count }),
      count > most && button(t("table.show_all"), showAll, { look: "quiet" }),
      action,
    );
  }

  const head = h("thead", h("tr", headers, onRow && h("th.opener", h("span.unseen", t("rows.open")))));
  const scroller = h("div.table-scroll", { tabindex: 0, role: "group", "aria-label": label }, h("table", head, body));
  draw();
  return Object.assign(h("div.table", scroller, foot), { sorted: () => ({ ...table, rows }) });
}

/** Empty cells go last either way, as in a spreadsheet. */
function sorted(rows, index, direction) {
  const { compare } = new Intl.Collator(languageTag(), { numeric: true });
  return rows.toSorted(({ [index]: a }, { [index]: b }) => {
    if (a == null || b == null) return (a == null) - (b == null);
    return direction * (typeof a === "number" || typeof b === "number" ? a - b : compare(a, b));
  });
}
