// Draws a Vega-Lite spec. The libraries are loaded when the first chart needs them.

import { Refusal } from "../base/api.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";

let loading = null;

export async function drawSpec(spec, container, tooltip) {
  loading ??= load();
  const expr = await loading.catch(() => {
    loading = null;
    throw new Refusal(t("error.unreachable"));
  });
  const { vega, vegaLite } = globalThis;
  const parsed = vega.parse(vegaLite.compile(spec, { logger: vega.logger(vega.Error) }).spec, null, { ast: true });
  return new vega.View(parsed, { expr, container, tooltip, renderer: "svg", hover: true }).runAsync();
}

async function load() {
  for (const name of ["vega", "vega-lite"]) {
    const src = new URL(`../../vendor/${name}.min.js`, import.meta.url);
    await new Promise((onload, onerror) => document.head.append(h("script", { src, onload, onerror })));
  }
  return (await import("../../vendor/vega-interpreter.js")).expressionInterpreter;
}
