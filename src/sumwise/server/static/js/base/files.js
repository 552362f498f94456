// Saves what the server sends, or what the page holds, as a file.

import { send } from "./api.js";
import { h } from "./dom.js";

/** The file is fetched, not linked to, so that the token goes along and a refusal is shown in the page. */
export async function download(path, name) {
  const response = await send("GET", path, null, { accept: "*/*" });
  saveFile(await response.blob(), name);
}

export function saveFile(blob, name) {
  const url = URL.createObjectURL(blob);
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60000);
}

export function fileName(title, ending) {
  const words = title.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
  return `${[...words].slice(0, 60).join("") || "sumwise"}.${ending}`;
}
