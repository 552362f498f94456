// Lays a result out as suits its shape: one row as large figures, two groupings as a pivot table, the rest as a list.

import { button } from "../base/controls.js";
import { fill, h } from "../base/dom.js";
import { t } from "../base/language.js";
import { formatsOf } from "./format.js";
import { tableView } from "./table.js";

const MOST_FIGURES = 4;
const MOST_PIVOT_COLUMNS = 12;
const LEAST_SHARE_FILLED = 0.7;

/** Gives the element, whose `sorted()` is the table as it is shown. */
export function resultView(table, onRow) {
  const { columns, kinds, rows } = table;
  const isFigures = rows.length === 1 && columns.length <= MOST_FIGURES && columns.every((_, index) => kinds[index] === "number");
  if (isFigures) return figuresView(table, onRow);
  const pivot = pivotOf(table);
  return pivot ? switchingView(table, pivot, onRow) : tableView(table, { onRow });
}

function figuresView(table, onRow) {
  const [row] = table.rows;
  const figure = (write, index) =>
    h("div", h("dt", table.columns[index]), h(row[index] < 0 ? "dd.negative" : "dd", { title: row[index] }, write(row[index]) || "–"));
  const opener = onRow && button(t("rows.open"), () => onRow(row), { look: "quiet", symbol: "list" });
  return Object.assign(h("div.key-figures", h("dl", formatsOf(table).map(figure)), opener), { sorted: () => table });
}

function switchingView(table, { formats, ...pivot }, onRow) {
  const element = Object.assign(h("div.table"), { sorted: () => element.firstChild.sorted() });
  const switcher = (key, next) =>
    button(t(key), () => fill(element, next()).querySelector("[data-switch]").focus(), { look: "quiet", symbol: "table", "data-switch": true });
  const asPivot = () => tableView(pivot, { formats, action: switcher("table.as_list", asList) });
  const asList = () => tableView(table, { onRow, action: switcher("table.as_pivot", asPivot) });
  return fill(element, asPivot());
}

/** The grouping with fewer values goes across. Null unless no cell has two figures, and most cells have one. */
function pivotOf(table) {
  const { columns, kinds, styles, rows, truncated } = table;
  if (truncated || columns.length !== 3 || kinds[2] !== "number" || kinds.slice(0, 2).includes("number")) return null;
  const values = [0, 1].map((index) => [...new Set(rows.map((row) => row[index]))]);
  const [down, across] = values[1].length <= values[0].length ? [0, 1] : [1, 0];
  const cells = new Map(rows.map((row) => [JSON.stringify([row[down], row[across]]), row[2]]));
  const width = values[across].length;
  const isDense = cells.size === rows.length && cells.size >= LEAST_SHARE_FILLED * width * values[down].length;
  if (!isDense || width < 2 || width > MOST_PIVOT_COLUMNS) return null;

  // A result that is ranked by its figure would otherwise shuffle the months.
  for (const each of values) if (each.every((value) => /^\d{4}/.test(value))) each.sort();
  const formats = formatsOf(table);
  const spread = (parts) => [parts[down], ...values[across].map(() => parts[2])];
  return {
    columns: [columns[down], ...values[across].map((value) => formats[across](value) || t("table.blank"))],
    rows: values[down].map((name) => [name, ...values[across].map((other) => cells.get(JSON.stringify([name, other])) ?? null)]),
    kinds: spread(kinds),
    styles: spread(styles),
    formats: spread(formats),
  };
}
