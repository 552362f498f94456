// The datasets, the open one's conversations, and the choice of language and theme.

import { call, route, setToken, token } from "../base/api.js";
import { button, iconButton } from "../base/controls.js";
import { confirmDeletion } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { switchLanguage, t } from "../base/language.js";
import { withMenu } from "../base/menu.js";
import { address, go, place } from "../base/routes.js";
import { refreshLists, store } from "../base/store.js";
import { deleteDataset } from "../data/tables.js";
import { themeChoices } from "./theme.js";

export function brand() {
  return h("div.brand", h("img", { src: "static/icon.svg", alt: "", width: 26, height: 26 }), "Sumwise");
}

export function sidebarContent() {
  const datasets = store.datasets.length ? h("ul", store.datasets.map(datasetEntry)) : h("p.hint", t("sidebar.empty"));
  return [
    brand(),
    h("a.button.plain", { href: address() }, icon("add"), t("sidebar.add")),
    h("nav", { "aria-label": t("sidebar.datasets") }, h("h2", t("sidebar.datasets")), datasets),
    h(
      "footer",
      button(t("sidebar.other_language"), changeLanguage, { look: "quiet", symbol: "globe" }),
      withMenu(h("button.button.quiet", { type: "button" }, icon("theme"), t("theme")), themeChoices),
      token() && iconButton("leave", t("login.leave", { owner: store.session.owner }), signOut),
    ),
  ];
}

function datasetEntry(dataset) {
  const isOpen = dataset.id === place().datasetId;
  const link = h("a", { href: address(dataset.id), title: dataset.name }, icon("table"), h("span", dataset.name));
  const remove = dataset.editable && deleteButton(dataset.name, () => deleteDataset(dataset));
  return h("li", h(isOpen ? "div.entry.open" : "div.entry", link, remove), isOpen && conversationList(dataset.id));
}

function conversationList(datasetId) {
  const { tab, conversationId } = place();
  const link = (id, ...content) => {
    const current = tab === "ask" && id === conversationId ? "page" : null;
    return h("a", { href: address(datasetId, "ask", id), "aria-current": current }, content);
  };
  const entry = ({ id, title }) =>
    h("li.entry", link(id, h("span", { title }, title)), deleteButton(title, () => deleteConversation(id, title)));
  return h(
    "ul.conversations",
    h("li.entry", link("", icon("add"), h("span", t("sidebar.new_conversation")))),
    store.conversations.filter((each) => each.dataset_id === datasetId).map(entry),
  );
}

const deleteButton = (name, action) => iconButton("trash", t("delete.named", { name }), action);

function deleteConversation(id, title) {
  confirmDeletion(title, t("delete.conversation"), async () => {
    await call("DELETE", route`api/conversations/${id}`);
    await refreshLists();
    if (place().conversationId === id) go(address(place().datasetId));
  });
}

function changeLanguage() {
  switchLanguage();
  go();
}

function signOut() {
  setToken("");
  location.assign(location.pathname);
}
