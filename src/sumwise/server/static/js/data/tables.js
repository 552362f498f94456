// The "Data" tab: each table's size, quality, first rows and columns, and how it was read.

import { call, route } from "../base/api.js";
import { bullets, button, notice, pickFiles } from "../base/controls.js";
import { confirmDeletion } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { languageTag, t } from "../base/language.js";
import { address, go, place } from "../base/routes.js";
import { refreshLists } from "../base/store.js";
import { toast } from "../base/toast.js";
import { columnFormat } from "../result/format.js";
import { showRows } from "../result/rows-behind.js";
import { tableView } from "../result/table.js";
import { extendDialog } from "./importing.js";
import { correctionDialog, readingWords } from "./reading.js";

const MOST_VALUES = 5;
const ENGINES = { postgres: "PostgreSQL", spark: "Spark", sqlite: "SQLite", duckdb: "DuckDB" };

export function tablesView(dataset) {
  const hasFiles = dataset.editable && dataset.files.length > 0;
  const extend = () => pickFiles((files) => extendDialog(dataset, files));
  return h(
    "div.page",
    h(
      "header.page-head",
      h("div", h("h2", t("data.title")), leadLines(dataset).map((line) => h("p.hint", line))),
      dataset.editable && dataset.database && refreshButton(dataset),
      hasFiles && button(t("data.extend"), extend, { symbol: "add" }),
      dataset.editable && button(t("delete"), () => deleteDataset(dataset), { symbol: "trash" }),
    ),
    dataset.warnings.length && notice("doubt", "", dataset.warnings),
    [...dataset.tables, ...dataset.views].map((table) => tableCard(table, dataset, hasFiles)),
    dataset.relationships.length && h("section.card", h("h3", t("data.relationships")), h("ul", dataset.relationships.map(relationship))),
  );
}

function leadLines({ database, editable }) {
  if (!database) return [t(editable ? "data.lead" : "data.shared")];
  const time = new Date(database.profiled).toLocaleString(languageTag(), { dateStyle: "medium", timeStyle: "short" });
  return [t("data.database", { engine: ENGINES[database.engine], time }), ...(editable ? [] : [t("data.shared")])];
}

function refreshButton({ id }) {
  async function refresh() {
    control.disabled = true;
    control.lastChild.textContent = t("data.refreshing");
    try {
      await call("POST", route`api/datasets/${id}/refresh`);
      toast(t("data.refreshed"));
      if (control.isConnected) go();
    } finally {
      control.disabled = false;
      control.lastChild.textContent = t("data.refresh");
    }
  }

  const control = button(t("data.refresh"), refresh, { symbol: "repeat" });
  return control;
}

export function deleteDataset({ id, name }) {
  confirmDeletion(name, t("delete.dataset"), async () => {
    await call("DELETE", route`api/datasets/${id}`);
    if (place().datasetId === id) go(address());
    await refreshLists();
  });
}

export function tableFigures(table) {
  const figures = {
    rows: table.rows,
    columns: table.columns.length,
    missing: table.columns.reduce((sum, column) => sum + column.nulls, 0),
    duplicates: table.duplicate_rows,
  };
  const figure = ([key, count]) => count != null && h("div", h("dt", t(`data.${key}`)), h("dd", count.toLocaleString("en")));
  return h("dl.figures", Object.entries(figures).map(figure));
}

export function firstRows({ columns, preview }, action) {
  const [names, kinds, styles] = ["name", "kind", "style"].map((key) => columns.map((column) => column[key]));
  return tableView({ columns: names, kinds, styles, rows: preview }, { label: t("data.first_rows"), sortable: false, action });
}

function moreRowsButton({ name }, dataset) {
  const request = { dataset_id: dataset.id, sql: `SELECT * FROM "${name.replaceAll('"', '""')}"` };
  return button(t("data.more_rows"), () => showRows(name, "api/query", request), { look: "quiet", symbol: "table" });
}

function tableCard(table, dataset, isCorrectable) {
  const isView = table.derived_from.length > 0;
  const origin = isView ? t("data.view_of", { names: table.derived_from.join(", ") }) : readingWords(table.reading);
  const isDoubted = table.confidence === "low";
  return h(
    "section.card",
    h(
      "header.page-head",
      h("div", h("h3", table.name), [origin, table.comment].map((line) => line && h("p.hint", line))),
      isCorrectable && !isView && button(t("reading.correct"), () => correctionDialog(dataset, table), { symbol: "edit" }),
    ),
    tableFigures(table),
    table.warnings.length && notice(isDoubted ? "doubt" : "note", isDoubted && t("data.doubted"), table.warnings),
    table.reading.removed.length && [h("h4", t("data.left_out")), h("div.hint", bullets(table.reading.removed))],
    h("h4", t("data.first_rows")),
    firstRows(table, table.rows > table.preview.length && moreRowsButton(table, dataset)),
    h("details", h("summary", t("data.each_column")), columnsTable(table.columns)),
  );
}

function columnsTable(columns) {
  const headers = ["column", "kind", "missing", "distinct", "values"].map((key) => t(`data.${key}`));
  const rows = columns.map((column) => [column.name, t(`kind.${column.kind}`), column.nulls, column.distinct, valueRange(column)]);
  return tableView({ columns: headers, kinds: ["text", "text", "number", "number", "text"], rows }, { label: t("data.each_column") });
}

function valueRange({ name, kind, style, minimum, maximum, frequent }) {
  if (minimum == null || !["number", "date"].includes(kind)) return frequent.slice(0, MOST_VALUES).map(({ value }) => value).join(", ");
  return [minimum, maximum].map(columnFormat(name, kind, style, [minimum, maximum])).join(" – ");
}

function relationship(link) {
  return h("li", t("data.refers_to", { from: `${link.table}.${link.column}`, to: `${link.parent}.${link.parent_column}` }));
}
