// The rows of the data behind one bar, point or row of an answer.

import { call, turnRoute, wasCancelled } from "../base/api.js";
import { notice } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { fill, h } from "../base/dom.js";
import { t } from "../base/language.js";
import { progressLine } from "../base/progress.js";
import { explain } from "../base/toast.js";
import { copyButton } from "./clipboard.js";
import { tableView } from "./table.js";

export const pointOfRow = (table, row) => Object.fromEntries(table.columns.map((name, index) => [name, row[index]]));

/** Whether each row of a result stands for several rows of the data. */
export function isSummary({ understood = [], steps }) {
  if (understood.length) return understood.some(({ kind }) => kind === "measure" || kind === "group");
  return steps.length === 1 && steps[0].kind === "sql" && /\bgroup\s+by\b/i.test(steps[0].code);
}

export function pointOfMark(table, chart, datum) {
  // An analysis draws all of a table, of which the page has only the first rows.
  if (table.rows[datum.row]) return pointOfRow(table, table.rows[datum.row]);
  return { [chart.x_axis]: datum.x, ...(chart.group_by && { [chart.group_by]: datum.group }) };
}

/** `step` is the number of a finding, in an analysis. */
export function showRowsBehind(result, point, step) {
  const names = Object.values(point).filter((value) => typeof value === "string");
  const title = names.length ? t("rows.title", { name: names.join(" · ").replaceAll("T00:00:00", "") }) : t("rows.all");
  return showRows(title, `${turnRoute(result)}/rows`, { point, step });
}

/** A dialog with the table that a request gives. */
export async function showRows(title, path, request) {
  const body = h("div.stack", progressLine(t("loading")).element);
  const { signal } = openDialog(title, body, { wide: true });
  try {
    const reply = await call("POST", path, request, { signal });
    if (reply.status !== "answered") return fill(body, notice("note", "", [reply.answer]));
    const table = tableView(reply.table);
    fill(body, h("div.row.apart", h("p.hint", reply.explanation), copyButton(table)), table);
  } catch (error) {
    if (!wasCancelled(error)) fill(body, notice("note", "", [explain(error)]));
  }
}
