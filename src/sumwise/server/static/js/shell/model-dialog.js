// Says which model is in use and, where the server allows it, chooses another.

import { call } from "../base/api.js";
import { field, notice } from "../base/controls.js";
import { formDialog, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { store } from "../base/store.js";

const IS_SAME_COMPUTER = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);

export function privacyWords(isRemote) {
  if (isRemote == null) return t("privacy.no_model");
  return t(isRemote ? "privacy.remote" : IS_SAME_COMPUTER ? "privacy.local" : "privacy.server");
}

export async function modelDialog(onChosen) {
  const { name, remote, reason, message, can_choose: canChoose } = store.model;
  const lines = name ? [t(remote ? "model.remote" : "model.local"), t("model.in_use", { name }), reason] : [message];
  const state = notice(remote ? "doubt" : "note", privacyWords(remote), [], lines.map((line) => line && h("p", line)));
  if (!canChoose) return openDialog(t("model.title"), h("div.form", state, h("p.hint", t("model.fixed"))));

  const { choices } = await call("GET", "api/model/choices");
  const option = (value, label, note) =>
    h("label.option", h("input", { type: "radio", name: "model", value, checked: value === name }), h("span", label), note);
  const list = h(
    "fieldset.options",
    h("legend.label", t("model.choose")),
    option("", t("model.automatic")),
    choices.map((each) => option(each.name, each.name, h(each.remote ? "span.badge.doubt" : "span.hint", privacyWords(each.remote)))),
  );
  const typed = h("input", { type: "text", spellcheck: "false", autocapitalize: "off" });
  list.addEventListener("change", () => (typed.value = ""));
  const fields = [state, list, field(t("model.other"), typed, t("model.other_hint"))];
  formDialog(t("model.title"), fields, t("model.use"), async () => {
    const model = typed.value.trim() || (list.querySelector(":checked")?.value ?? name);
    onChosen(await call("PUT", "api/model", { model }));
  });
}
