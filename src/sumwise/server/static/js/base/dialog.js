// Modal dialogs. The browser holds the focus inside, closes them on Escape, and gives the focus back.

import { button, form, iconButton, submitButton } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./language.js";

/** Gives the dialog, whose `signal` is aborted when it closes. */
export function openDialog(title, body, { wide = false } = {}) {
  const closed = new AbortController();
  const dialog = h(
    wide ? "dialog.wide" : "dialog",
    { "aria-label": title },
    h("h2", title),
    body,
    iconButton("close", t("close"), () => dialog.close()),
  );
  dialog.addEventListener("close", () => {
    closed.abort();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return Object.assign(dialog, { signal: closed.signal });
}

/** A dialog that closes once `action(signal)` has succeeded. */
export function formDialog(title, fields, submitLabel, action, { look, wide } = {}) {
  const submit = async () => {
    await action(dialog.signal);
    dialog.close();
  };
  const buttons = [button(t("cancel"), () => dialog.close()), submitButton(submitLabel, look)];
  const dialog = openDialog(title, form(submit, fields, buttons), { wide });
  return dialog;
}

export function confirmDeletion(name, consequence, action) {
  formDialog(t("delete.title", { name }), h("p", consequence), t("delete"), action, { look: "danger" });
}
