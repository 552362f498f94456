// Takes files that are dropped anywhere on the page, and cells that are pasted on the first view.

import { call, Refusal, route } from "../base/api.js";
import { t } from "../base/language.js";
import { place } from "../base/routes.js";
import { store } from "../base/store.js";
import { reported } from "../base/toast.js";
import { addFiles, extendDialog, pasteDialog } from "./importing.js";

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
const isInDialog = () => Boolean(document.querySelector("dialog[open]"));

export function acceptDrops() {
  const { dataset: marks } = document.body;
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    if (!isInDialog()) marks.dropping = t("import.drop");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || delete marks.dropping);
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    delete marks.dropping;
    if (!isInDialog()) reported(takeDrop)(event.dataTransfer);
  });
  addEventListener("paste", takePaste);
}

async function takeDrop(transfer) {
  if ([...transfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) throw new Refusal(t("import.folder"));
  const files = [...transfer.files];
  const { datasetId, tab } = place();
  if (!store.datasets.some(({ id, editable }) => id === datasetId && editable)) return addFiles(files);
  extendDialog(await call("GET", route`api/datasets/${datasetId}`), files, { preferNew: tab !== "data" });
}

function takePaste(event) {
  if (place().datasetId || isInDialog()) return;
  // Excel puts a picture of the cells on the clipboard too, so text comes first.
  const text = event.clipboardData.getData("text/plain");
  event.preventDefault();
  if (text.trim()) pasteDialog(text);
  else if (event.clipboardData.files.length) addFiles([...event.clipboardData.files]);
}
