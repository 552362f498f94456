// Starts the page, and shows the view that the address names.

import { conversationView } from "./ask/conversation.js";
import { call, route, setToken, token } from "./base/api.js";
import { button, notice } from "./base/controls.js";
import { fill, h } from "./base/dom.js";
import { languageTag, t } from "./base/language.js";
import { progressLine } from "./base/progress.js";
import { address, go, place } from "./base/routes.js";
import { refreshLists, store } from "./base/store.js";
import { explain } from "./base/toast.js";
import { acceptDrops } from "./data/dropping.js";
import { glossaryView } from "./data/glossary.js";
import { recipesView } from "./data/recipes.js";
import { tablesView } from "./data/tables.js";
import { welcomeView } from "./data/welcome.js";
import { drawFrame, frame, main } from "./shell/frame.js";
import { loginView } from "./shell/login.js";
import { watchModel } from "./shell/model.js";
import { applyTheme } from "./shell/theme.js";

const VIEWS = { ask: conversationView, data: tablesView, glossary: glossaryView, recipes: recipesView };
const app = document.getElementById("app");
let visits = 0;

async function start() {
  try {
    const { login_required: needsToken } = await call("GET", "health");
    if (needsToken && !token()) return show(app, loginView(enter));
    await enter();
  } catch (error) {
    if (error.status !== 401) return show(app, failureView(error, button(t("retry"), start)));
    setToken("");
    show(app, loginView(enter));
  }
}

async function enter() {
  store.session = await call("GET", "api/session");
  await refreshLists();
  fill(app, frame);
  addEventListener("hashchange", visit);
  acceptDrops();
  watchModel();
  await visit();
}

async function visit() {
  const thisVisit = ++visits;
  const { datasetId, tab, conversationId } = place();
  if (tab === "ask") store.lastConversation.set(datasetId, conversationId);
  drawFrame();
  const slow = setTimeout(() => thisVisit === visits && fill(main, h("div.page", progressLine(t("loading")).element)), 300);
  let view;
  try {
    // It may have been added in another tab, or on the command line.
    if (datasetId && !store.datasets.some(({ id }) => id === datasetId)) await refreshLists();
    view = datasetId ? await VIEWS[tab](await call("GET", route`api/datasets/${datasetId}`), conversationId) : welcomeView();
  } catch (error) {
    const isGone = error.status === 404;
    view = failureView(error, isGone ? button(t("start_again"), () => go(address())) : button(t("retry"), visit));
  }
  clearTimeout(slow);
  if (thisVisit === visits) show(main, view);
}

function show(parent, view) {
  fill(parent, view).scrollTop = 0;
  view.querySelector(".turn:last-child")?.scrollIntoView();
  // On a touch screen, focusing a field would raise the keyboard over what there is to read.
  const first = matchMedia("(hover: hover)").matches && view.querySelector("[data-first]");
  (first || parent).focus({ preventScroll: true });
}

function failureView(error, wayOn) {
  return h("div.page", notice("failure", "", [explain(error)], wayOn));
}

document.documentElement.lang = languageTag();
applyTheme();
start();
