// Buttons, fields and notices, as every part of the page draws them.

import { wasCancelled } from "./api.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { explain, reported } from "./toast.js";

export function button(label, action, { look = "plain", symbol, ...attributes } = {}) {
  const all = { type: "button", onclick: reported(action), ...attributes };
  return h(`button.button.${look}`, all, symbol && icon(symbol), h("span", label));
}

export function iconButton(symbol, label, action) {
  return h("button.icon-button", { type: "button", title: label, "aria-label": label, onclick: reported(action) }, icon(symbol));
}

export const submitButton = (label, look = "primary") => h(`button.button.${look}`, { type: "submit" }, label);

export function field(label, control, hint) {
  return h("div.field", h("label", h("span.label", label), control), hint && h("span.hint", hint));
}

/** `options` are `[value, label]` pairs. */
export function select(options, chosen = "", attributes = {}) {
  return h("select", attributes, options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

const NOTICE_ICONS = { doubt: "alert", failure: "alert", note: "info" };

export function notice(tone, title, lines = [], ...more) {
  return h(
    `div.notice.${tone}`,
    { role: tone === "failure" ? "alert" : null },
    icon(NOTICE_ICONS[tone]),
    h("div", title && h("strong", title), bullets(lines), more),
  );
}

export function bullets(lines) {
  return lines.length > 1 ? h("ul", lines.map((line) => h("li", withCommands(line)))) : lines.length && h("p", withCommands(lines[0]));
}

/** The server's messages put a command between backticks. */
export const withCommands = (text) => text.split(/`([^`\n]+)`/).map((piece, index) => (index % 2 ? h("code", piece) : piece));

/** A form that is sent once at a time. If `action` fails, the reason is shown and what was typed stays. */
export function form(action, fields, buttons) {
  const fault = h("div.fault");
  const element = h("form.form", fields, fault, h("div.form-buttons", buttons));
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    fill(fault);
    try {
      await action();
    } catch (error) {
      if (!wasCancelled(error)) fill(fault, notice("failure", "", [explain(error)])).scrollIntoView({ block: "nearest" });
    } finally {
      element.ariaBusy = null;
    }
  });
  return element;
}

export function pickFiles(onPicked, attributes = { multiple: true }) {
  const input = h("input", { type: "file", ...attributes });
  input.addEventListener("change", reported(() => onPicked([...input.files])));
  input.click();
}
