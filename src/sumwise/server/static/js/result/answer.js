// The card of a quick answer, of a question back, or of a question that got no answer.

import { suggestionsView } from "../ask/suggestions.js";
import { bullets, button } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { languageTag, t } from "../base/language.js";
import { address } from "../base/routes.js";
import { CHART_FORMATS, confirmButton, downloadButton, recipeButton, REPORT_FORMATS, TABLE_FORMATS, usageNote } from "./actions.js";
import { chipsView } from "./chips.js";
import { copyButton } from "./clipboard.js";
import { conclusion, doubts, evidence, foldedCode } from "./evidence.js";
import { isSummary, showRowsBehind } from "./rows-behind.js";

const MOST_SUGGESTIONS = 2;
const UNANSWERED_ICONS = { needs_clarification: "question", cannot_answer: "info", failed: "alert" };

export function answerView(result, conversation) {
  if (result.status !== "answered") return unansweredCard(result, conversation);
  const { element, view } = evidence(result, result.charts, isSummary(result) ? (point) => showRowsBehind(result, point) : null);
  const code = foldedCode(result, conversation);
  const formats = [...(view ? TABLE_FORMATS : []), ...(result.charts.length ? CHART_FORMATS : []), ...REPORT_FORMATS];
  const canConfirm = conversation.dataset.editable && result.question && result.steps.length === 1 && result.steps[0].kind === "sql";
  return h(
    result.confidence === "low" ? "section.card.answer.unsure" : "section.card.answer",
    { lang: languageTag(result.language) },
    doubts(result, result.question && glossaryLink(conversation.dataset)),
    conclusion(result),
    chipsView(result, conversation),
    element,
    h(
      "footer.actions",
      view && copyButton(view),
      downloadButton(result, formats),
      code.toggle,
      recipeButton(result),
      canConfirm && confirmButton(result),
      usageNote(result),
    ),
    code.panel,
  );
}

export function unansweredCard(result, conversation) {
  const choose = (choice) => conversation.ask(choice, { analyse: "run_status" in result });
  const code = foldedCode(result, conversation);
  const reasons = result.warnings.filter((warning) => !warning.includes(result.answer));
  return h(
    `section.card.answer.${result.status}`,
    h("h3.status", icon(UNANSWERED_ICONS[result.status]), t(`answer.${result.status}`)),
    h("p.reason", result.answer),
    reasons.length && h("div.hint", bullets(reasons)),
    result.choices.length && h("div.row.choices", result.choices.map((choice) => button(choice, () => choose(choice)))),
    result.status === "cannot_answer" && [
      glossaryLink(conversation.dataset),
      suggestionsView(conversation.dataset, (question) => conversation.ask(question), MOST_SUGGESTIONS),
    ],
    code.toggle && [h("footer.actions", code.toggle), code.panel],
  );
}

const glossaryLink = ({ id, editable }) => editable && h("a.remedy", { href: address(id, "glossary") }, t("answer.teach"));
