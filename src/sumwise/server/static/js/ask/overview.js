// What a new conversation opens with: the data at a glance, and questions that it can answer.

import { notice } from "../base/controls.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { address } from "../base/routes.js";
import { firstRows, tableFigures } from "../data/tables.js";
import { suggestionsView } from "./suggestions.js";

const MOST_TABLES = 4;

export function overview(dataset, onAsk) {
  const { tables } = dataset;
  const doubts = [...dataset.warnings, ...tables.flatMap((table) => (table.confidence === "low" ? table.reading.warnings : []))];
  const notes = tables.flatMap((table) => table.warnings).filter((warning) => !doubts.includes(warning)).length;
  const more = Math.max(0, tables.length - MOST_TABLES);
  const columnNames = ({ columns }) => tables.length > 1 && h("p.hint", columns.map(({ name }) => name).join(" · "));
  const glance = (table) => h("div.glance", h("div", h("h3", table.name), columnNames(table)), tableFigures(table));
  return h(
    "div.overview",
    h("h2", t("overview.title")),
    doubts.length && notice("doubt", t("data.doubted"), doubts),
    h(
      "section.card",
      tables.slice(0, MOST_TABLES).map(glance),
      tables.length === 1 && firstRows(tables[0]),
      h(
        "p.row.hint",
        more && h("span", t("overview.more_tables", { count: more })),
        notes && h("span.badge.doubt", t("overview.notes", { count: notes })),
        h("a", { href: address(dataset.id, "data") }, t("overview.details")),
      ),
    ),
    suggestionsView(dataset, onAsk),
  );
}
