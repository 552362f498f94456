// What surrounds every view: the sidebar, which is a drawer on a narrow screen, and the bar at the top.

import { button, iconButton } from "../base/controls.js";
import { fill, h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { languageTag, t } from "../base/language.js";
import { address, place } from "../base/routes.js";
import { changes, store } from "../base/store.js";
import { drawModel, modelBanner, modelButton } from "./model.js";
import { sidebarContent } from "./sidebar.js";

const TAB_ICONS = { ask: "chat", data: "table", glossary: "book", recipes: "repeat" };

export const main = h("main", { tabindex: -1 });
const skip = h("div.skip");
const sidebar = h("aside.sidebar");
const bar = h("header.bar");
const stage = h("div.stage", bar, modelBanner, main);
export const frame = h("div.frame", skip, sidebar, h("div.scrim", { onclick: () => setDrawer(false) }), stage);

export function drawFrame() {
  document.documentElement.lang = languageTag();
  fill(skip, button(t("skip"), () => (main.querySelector("[data-first]") ?? main).focus(), { look: "primary" }));
  setDrawer(false);
  drawLists();
  drawModel();
}

function drawLists() {
  const dataset = store.datasets.find(({ id }) => id === place().datasetId);
  document.title = dataset ? `${dataset.name} · Sumwise` : "Sumwise";
  fill(sidebar, sidebarContent());
  fill(
    bar,
    h("span.drawer-opener", iconButton("menu", t("sidebar.open"), () => setDrawer(true))),
    dataset ? [h("h1", { title: dataset.name }, dataset.name), tabs(dataset.id)] : h("span.spacer"),
    modelButton,
  );
}

function tabs(datasetId) {
  const link = ([tab, symbol]) => {
    const href = address(datasetId, tab, tab === "ask" ? store.lastConversation.get(datasetId) : "");
    return h("a", { href, "aria-current": tab === place().tab ? "page" : null }, icon(symbol), t(`tab.${tab}`));
  };
  return h("nav.tabs", { "aria-label": t("tab.label") }, Object.entries(TAB_ICONS).map(link));
}

function setDrawer(isOpen) {
  if (isOpen === stage.inert) return;
  frame.classList.toggle("drawer-open", isOpen);
  stage.inert = isOpen;
  (isOpen ? sidebar.querySelector("a") : bar.querySelector("button")).focus();
}

changes.addEventListener("lists", drawLists);
sidebar.addEventListener("keydown", ({ key, target }) => key === "Escape" && !target.closest(".menu") && setDrawer(false));
sidebar.addEventListener("click", ({ target }) => target.closest("a") && setDrawer(false));
matchMedia("(max-width: 860px)").addEventListener("change", () => setDrawer(false));
