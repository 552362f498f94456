// The first view: the ways to bring data in.

import { button, pickFiles } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { t } from "../base/language.js";
import { store } from "../base/store.js";
import { addExample, addFiles, pasteDialog } from "./importing.js";

const PROMISES = { ask: "chat", check: "check", keep: "report" };

export function welcomeView() {
  const promise = ([key, symbol]) => h("li", icon(symbol), h("strong", t(`welcome.${key}`)), h("span", t(`welcome.${key}_more`)));
  return h(
    "div.page.welcome",
    h("h1", t("welcome.title")),
    h("p.lead", t("welcome.lead")),
    h(
      "div.drop-zone",
      icon("upload"),
      h("strong", t("welcome.drop")),
      h("span.hint", t("welcome.formats", { size: store.session.limits.upload_mb })),
      button(t("welcome.pick"), () => pickFiles(addFiles), { look: "primary" }),
    ),
    h(
      "div.row",
      button(t("paste.open"), () => pasteDialog(), { symbol: "paste" }),
      button(t("welcome.example"), addExample, { symbol: "play" }),
    ),
    h("ul.promises", Object.entries(PROMISES).map(promise)),
  );
}
