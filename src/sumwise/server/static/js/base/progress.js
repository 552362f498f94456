// A line that says what is going on, with a bar where the end is known.

import { h } from "./dom.js";

export function progressLine(text = "") {
  const label = h("span", { role: "status" }, text);
  const share = h("span.share");
  const bar = h("progress", { hidden: true, "aria-hidden": true });
  const element = h("div.progress", h("span.spinner"), label, share, bar);

  function show(words, { done, total } = {}) {
    if (words && words !== label.textContent) label.textContent = words;
    bar.hidden = !total;
    bar.value = total ? done / total : 0;
    share.textContent = total ? `${Math.floor(bar.value * 100)}%` : "";
  }

  return { element, show, onStage: (event) => show(event.text, event.data) };
}
