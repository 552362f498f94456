// What a new conversation opens with: the data at a glance, and questions that it can answer.

import { call, route } from "../base/api.js";
import { button, notice } from "../base/controls.js";
import { fill, h } from "../base/dom.js";
import { t } from "../base/language.js";
import { address } from "../base/routes.js";
import { reported } from "../base/toast.js";
import { firstRows, tableFigures } from "../data/tables.js";

const MOST_TABLES = 4;

export function overview(dataset, onAsk) {
  const { tables } = dataset;
  const suggestions = h("section.suggestions");
  reported(async () => {
    const { questions } = await call("GET", route`api/datasets/${dataset.id}/suggestions`);
    const buttons = questions.map((question) => button(question, () => onAsk(question), { symbol: "chat" }));
    if (buttons.length) fill(suggestions, h("h3", t("overview.try")), h("div", buttons));
  })();

  const doubts = [...dataset.warnings, ...tables.flatMap((table) => (table.confidence === "low" ? table.reading.warnings : []))];
  const notes = tables.flatMap((table) => table.warnings).filter((warning) => !doubts.includes(warning)).length;
  const more = Math.max(0, tables.length - MOST_TABLES);
  return h(
    "div.overview",
    h("h2", t("overview.title")),
    doubts.length && notice("doubt", t("data.doubted"), doubts),
    h(
      "section.card",
      tables.slice(0, MOST_TABLES).map((table) => h("div.glance", h("h3", table.name), tableFigures(table))),
      tables.length === 1 && firstRows(tables[0]),
      h(
        "p.row.hint",
        more && h("span", t("overview.more_tables", { count: more })),
        notes && h("span.badge.doubt", t("overview.notes", { count: notes })),
        h("a", { href: address(dataset.id, "data") }, t("overview.details")),
      ),
    ),
    suggestions,
  );
}
