// A short message at the top of the page.

import { Refusal, wasCancelled } from "./api.js";
import { announce, h } from "./dom.js";
import { icon } from "./icons.js";

export function toast(text, { failed = false } = {}) {
  document.querySelector(".toast")?.remove();
  const element = h("div.toast", { popover: "manual" }, icon(failed ? "alert" : "check"), h("span", text));
  // Outside an open dialog it would be inert.
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  element.showPopover();
  announce(text);
  setTimeout(() => element.remove(), failed ? 12000 : 3000 + 50 * text.length);
}

/** What to tell the user of an error. One that is the page's own fault also reaches the console. */
export function explain(error) {
  if (!(error instanceof Refusal)) console.error(error);
  return error.message;
}

/** Wraps an action so that its failure is shown. */
export const reported =
  (action) =>
  async (...values) => {
    try {
      await action(...values);
    } catch (error) {
      if (!wasCancelled(error)) toast(explain(error), { failed: true });
    }
  };
