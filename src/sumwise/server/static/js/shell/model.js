// Shows whether data leaves the machine, and how far the model is from being ready.

import { call, events } from "../base/api.js";
import { button, notice, withCommands } from "../base/controls.js";
import { fill, h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { t } from "../base/language.js";
import { progressLine } from "../base/progress.js";
import { changes, store } from "../base/store.js";
import { reported } from "../base/toast.js";
import { modelDialog, privacyWords } from "./model-dialog.js";

const choose = () => modelDialog(follow);
const progress = progressLine();
let following = null;

export const modelButton = h("button.privacy", { type: "button", hidden: true, onclick: reported(choose) });
export const modelBanner = h("div.model-banner");

/** Another tab may choose another model, so the state is read again whenever the user comes back or asks. */
export function watchModel() {
  const refresh = () => call("GET", "api/model").then(follow, () => {});
  addEventListener("focus", refresh);
  changes.addEventListener("lists", refresh);
  refresh();
}

async function follow(model) {
  following?.abort();
  const { signal } = (following = new AbortController());
  take(model);
  if (model.state !== "preparing") return;
  try {
    for await (const { data } of events("GET", "api/model/events", null, signal)) take(data);
  } catch (error) {
    if (!signal.aborted) take({ ...store.model, state: "failed", message: error.message });
  }
}

function take(model) {
  const [before, after] = [store.model, model].map((each) => JSON.stringify({ ...each, progress: null }));
  store.model = model;
  if (before === after) showProgress();
  else drawModel();
}

function showProgress() {
  const now = store.model.progress;
  progress.show(now?.text || t("model.preparing"), now ?? {});
}

export function drawModel() {
  const { model } = store;
  if (!model) return;
  modelButton.hidden = false;
  modelButton.classList.toggle("remote", Boolean(model.remote));
  modelButton.title = model.name;
  fill(modelButton, icon(model.remote ? "cloud" : "lock"), h("span", privacyWords(model.remote)));
  showProgress();
  fill(
    modelBanner,
    model.state === "preparing" && h("div.preparing", progress.element, h("span.hint", t("model.meanwhile"))),
    model.state === "failed" && failure(model),
  );
}

function failure(model) {
  const retry = button(t("retry"), async () => follow(await call("POST", "api/model/prepare")));
  const reason = h("details", h("summary", t("model.why")), h("p", withCommands(model.message)));
  const ways = h("div.row", retry, model.can_choose && button(t("model.choose"), choose));
  return notice("note", "", [], h("div", h("strong", t("model.failed")), " ", t("model.without"), reason), ways);
}
