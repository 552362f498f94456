// Questions that a dataset can answer, as buttons. They appear when the server has found them.

import { call, route } from "../base/api.js";
import { button } from "../base/controls.js";
import { fill, h } from "../base/dom.js";
import { t } from "../base/language.js";
import { reported } from "../base/toast.js";

const asked = new WeakMap(); // a dataset is fetched afresh for each view, so this lasts as long as one

export function suggestionsView(dataset, onAsk, most = Infinity) {
  const element = h("section.suggestions");
  if (!asked.has(dataset)) asked.set(dataset, call("GET", route`api/datasets/${dataset.id}/suggestions`));
  reported(async () => {
    const { questions } = await asked.get(dataset);
    const buttons = questions.slice(0, most).map((question) => button(question, () => onAsk(question), { symbol: "chat" }));
    if (buttons.length) fill(element, h("h3", t("overview.try")), h("div", buttons));
    element.closest(".turn:last-child")?.scrollIntoView();
  })();
  return element;
}
