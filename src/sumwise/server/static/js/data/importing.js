// Sends files and pasted cells to the server, as a new dataset or as part of one.

import { Refusal, route, work } from "../base/api.js";
import { button, field, pickFiles, select } from "../base/controls.js";
import { formDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { progressLine } from "../base/progress.js";
import { address, go } from "../base/routes.js";
import { refreshLists, store } from "../base/store.js";
import { toast } from "../base/toast.js";

const MEGABYTE = 1024 * 1024;

/** A dialog whose `request()` gives `{path, body, earlier}`, the last being the dataset that it changes, if any. */
export function readingDialog(title, fields, submitLabel, request, options) {
  const progress = progressLine();
  const shown = h("div.while-busy", progress.element);
  const read = async (signal) => {
    const { path, body, earlier } = request();
    progress.show(t("import.reading"));
    const dataset = await work(path, body, { signal, onStage: progress.onStage });
    await refreshLists();
    dialog.close();
    go(address(dataset.dataset_id, earlier ? "data" : "ask"));
    if (earlier) toast(whatChanged(earlier, dataset).join(" ") || t("import.updated"));
  };
  const dialog = formDialog(title, [fields, shown], submitLabel, read, options);
  return dialog;
}

/** So that a file which became a new table is never taken for more rows of an old one. */
function whatChanged(earlier, now) {
  return now.tables.flatMap(({ name, rows }) => {
    const before = earlier.tables.find((table) => table.name === name)?.rows;
    return before === rows ? [] : t(before == null ? "import.new_table" : "import.rows_changed", { name, before, rows });
  });
}

function readAtOnce(fields, request) {
  const dialog = readingDialog(t("import.title"), fields, t("retry"), request);
  dialog.classList.add("at-once");
  dialog.querySelector("form").requestSubmit();
  return dialog;
}

export function addExample() {
  readAtOnce(null, () => ({ path: "api/datasets/example" }));
}

export function addFiles(files) {
  const dialog = readAtOnce(fileList(files), () => newDataset(files));
  // A browser will not send a file again that has changed since it was chosen, as one does that is mended.
  const chooseAgain = () => {
    dialog.close();
    pickFiles(addFiles);
  };
  dialog.querySelector("[type=submit]").replaceWith(button(t("import.choose_again"), chooseAgain, { look: "primary" }));
}

const newDataset = (files) => ({ path: "api/datasets/upload", body: multipart(files) });

/** Asks what the files are to an open dataset: more of it, a replacement, or something else altogether. */
export function extendDialog(dataset, files, { preferNew = false } = {}) {
  const ways = [
    [t("extend.automatic", { name: dataset.name }), {}],
    ...dataset.tables.map(({ name }) => [t("extend.append", { name }), { table: name }]),
    ...dataset.tables.map(({ name }) => [t("extend.replace", { name }), { table: name, replace: true }]),
    [t("extend.new"), null],
  ];
  const usual = preferNew ? ways.length - 1 : dataset.tables.length === 1 ? 1 : 0;
  const way = select(ways.map(([label], index) => [index, label]), usual);
  const fields = [fileList(files), field(t("extend.where"), way)];
  readingDialog(t("extend.title"), fields, t("add"), () => {
    const extra = ways[way.value][1];
    if (!extra) return newDataset(files);
    return { path: route`api/datasets/${dataset.id}/files`, body: multipart(files, extra), earlier: dataset };
  });
}

export function pasteDialog(text = "") {
  const cells = h("textarea.code", { required: true, rows: 10, wrap: "off", spellcheck: "false" }, text);
  const name = h("input", { type: "text", value: t("paste.default_name") });
  const fields = [field(t("paste.cells"), cells, t("paste.hint")), field(t("name"), name)];
  const request = () => ({ path: "api/datasets/paste", body: { text: cells.value, name: name.value.trim() } });
  readingDialog(t("paste.open"), fields, t("add"), request);
}

function fileList(files) {
  return h("ul.files", files.map((file) => h("li", file.name)));
}

/** The limits are checked here too, because a browser reports an upload that was cut off as a lost connection. */
function multipart(files, extra = {}) {
  const { upload_mb: size, upload_files: count } = store.session.limits;
  if (files.length > count) throw new Refusal(t("import.too_many", { count }));
  if (files.reduce((sum, file) => sum + file.size, 0) > size * MEGABYTE) throw new Refusal(t("import.too_large", { size }));
  const body = new FormData();
  for (const [name, value] of Object.entries(extra)) body.append(name, value);
  for (const file of files) body.append("file", file);
  return body;
}
