// A plan that waits to be approved: its questions can be reworded, removed and added to.

import { Refusal } from "../base/api.js";
import { button, form, iconButton, notice, submitButton } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { t } from "../base/language.js";

export function reviewCard(result, resume) {
  const planned = result.plan.map(({ question }) => question);
  const list = h("ol.plan-editor");
  const more = button(t("review.add"), () => add("").focus(), { look: "quiet", symbol: "add" });

  function add(question) {
    const input = h("input", { type: "text", value: question, "aria-label": t("review.question") });
    const remove = () => {
      entry.remove();
      more.focus();
    };
    const entry = list.appendChild(h("li", input, iconButton("close", t("review.remove"), remove)));
    return input;
  }

  function approve() {
    const questions = [...list.querySelectorAll("input")].map(({ value }) => value.trim()).filter(Boolean);
    if (!questions.length) throw new Refusal(t("review.empty"));
    return resume(JSON.stringify(questions) === JSON.stringify(planned) ? undefined : questions);
  }

  planned.forEach(add);
  return h(
    "section.card.answer.needs_clarification",
    h("h3.status", icon("list"), t("review.title")),
    h("p.hint", t("review.lead")),
    result.warnings.length && notice("doubt", "", result.warnings),
    form(approve, list, [more, submitButton(t("review.run"))]),
  );
}
