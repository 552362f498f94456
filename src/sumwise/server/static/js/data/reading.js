// How a table was read from its file, and the form that corrects it.

import { route } from "../base/api.js";
import { field, select } from "../base/controls.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { readingDialog } from "./importing.js";

const SEPARATORS = { ",": "comma", ";": "semicolon", "\t": "tab", "|": "pipe" };
const ENCODINGS = { "utf-8": "UTF-8", gb18030: "GBK / GB18030", big5: "Big5", "utf-16": "UTF-16", cp1252: "Windows-1252" };
const DECIMALS = { ".": "1,234.56", ",": "1.234,56" };
const DATE_ORDERS = ["dmy", "mdy", "ymd"];
const KINDS = ["text", "number", "date", "boolean"];

export function readingWords({ file, sheet, header_rows: rows, encoding, separator }) {
  if (!file) return "";
  return [
    t("reading.from", { file }),
    sheet && t("reading.sheet_is", { sheet }),
    rows.length && t("reading.header_is", { rows: rows.join(", "), count: rows.length }),
    encoding?.toUpperCase(),
    separator && t("reading.separator_is", { separator: separatorName(separator) }),
  ].filter(Boolean).join(" · ");
}

const separatorName = (mark) => (SEPARATORS[mark] ? t(`separator.${SEPARATORS[mark]}`) : `“${mark}”`);

export function correctionDialog(dataset, table) {
  const own = dataset.files.find(({ name }) => name === table.reading.file) ?? dataset.files[0];
  const earlier = own.options ?? {};
  const file = select([...dataset.files.map(({ name }) => [name, name]), ["", t("reading.all_files")]], own.name);
  const controls = optionControls(table.reading, earlier);
  const isAlone = dataset.tables.length === 1;
  const types = table.columns.map((column) => typeControl(column, isAlone ? column.name : `${table.name}.${column.name}`, earlier));
  const fields = [
    h("p.hint", t("reading.lead")),
    dataset.files.length > 1 && field(t("reading.file"), file),
    h("div.field-grid", Object.entries(controls).map(([key, control]) => field(t(`reading.${key}`), control, key === "header_row" && t("reading.header_hint")))),
    h("details", h("summary", t("reading.types")), h("div.field-grid", types.map(({ name, control }) => field(name, control)))),
  ];

  function request() {
    const reading = { ...earlier, column_types: { ...earlier.column_types } };
    for (const [key, { value, type }] of Object.entries(controls)) {
      reading[key] = value === "" ? undefined : type === "number" ? Number(value) : value;
    }
    for (const { key, control } of types) reading.column_types[key] = control.value || undefined;
    return { path: route`api/datasets/${dataset.id}/reread`, body: { reading, file: file.value || undefined }, earlier: dataset };
  }

  readingDialog(t("reading.correct"), fields, t("reading.again"), request);
}

function optionControls(reading, earlier) {
  const choice = (key, options) => select([["", t("automatic")], ...options], earlier[key] ?? "");
  const input = (key, attributes) => h("input", { value: earlier[key], placeholder: t("automatic"), ...attributes });
  return {
    header_row: input("header_row", { type: "number", min: 0, step: 1 }),
    ...(reading.sheet && { sheet: input("sheet", { type: "text" }) }),
    date_order: choice("date_order", DATE_ORDERS.map((order) => [order, t(`date_order.${order}`)])),
    decimal: choice("decimal", Object.entries(DECIMALS)),
    ...(reading.encoding && {
      encoding: choice("encoding", Object.entries(ENCODINGS)),
      separator: choice("separator", Object.keys(SEPARATORS).map((mark) => [mark, separatorName(mark)])),
    }),
  };
}

function typeControl({ name, kind }, key, earlier) {
  const chosen = earlier.column_types?.[key];
  const automatic = chosen ? t("automatic") : t("reading.automatic_as", { kind: t(`kind.${kind}`) });
  return { name, key, control: select([["", automatic], ...KINDS.map((each) => [each, t(`kind.${each}`)])], chosen) };
}
