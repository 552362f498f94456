// The cards of an analysis: its report, its plan, and the finding of each step.

import { button, notice } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { t } from "../base/language.js";
import { CHART_FORMATS, downloadButton, recipeButton, REPORT_FORMATS, TABLE_FORMATS, usageNote } from "./actions.js";
import { answerView, unansweredCard } from "./answer.js";
import { copyButton } from "./clipboard.js";
import { conclusion, doubts, evidence, foldedCode } from "./evidence.js";
import { reviewCard } from "./plan-review.js";
import { isSummary, showRowsBehind } from "./rows-behind.js";

const heading = (symbol, text) => h("h3.status", icon(symbol), text);

export function analysisView(result, conversation) {
  const resume = (plan) => conversation.resume(result.thread_id, result.question, view.closest(".turn"), plan);
  const view = h("div.stack", cards(result, conversation, resume));
  return view;
}

function cards(result, conversation, resume) {
  if (result.run_status === "awaiting_review") return reviewCard(result, resume);
  const findings = result.results.map((finding) => findingCard(finding, result, conversation));
  if (result.run_status === "running") return [findings, notice("note", t("ask.stopped"), [], button(t("ask.resume"), () => resume()))];
  if (result.status !== "answered") return [unansweredCard(result, conversation), findings.length > 1 && findings];
  const [first] = result.results;
  // A report on one finding would only repeat it.
  if (findings.length === 1 && result.answer === first.answer) return answerView({ ...result, output: first.output }, conversation);
  const actions = h("footer.actions", downloadButton(result, [...REPORT_FORMATS, "xlsx"]), recipeButton(result), usageNote(result));
  const report = reportCard(result.answer, doubts(result), actions);
  report.classList.toggle("unsure", result.confidence === "low");
  return [report, findings.length > 1 && planCard(result.results, findings), findings];
}

export function reportCard(text, warnings, actions) {
  const paragraphs = text.split(/\n+/).map((line) => h("p", line));
  return h("section.card.answer.report", heading("report", t("analysis.report")), warnings, h("div.prose", paragraphs), actions);
}

/** With the `targets` of its questions, the plan is a table of contents. */
export function planCard(plan, targets = []) {
  const entry = ({ question }, index) => {
    const target = targets[index];
    const jump = () => target.scrollIntoView({ behavior: "smooth" });
    return h("li", target ? h("button.link", { type: "button", onclick: jump }, question) : question);
  };
  return h("section.card.plan", heading("list", t("analysis.plan")), h("ol", plan.map(entry)));
}

export const findingTitle = (number, question) => h("h3.finding-title", h("span.number", String(number)), h("span", question));

/** While the analysis runs there is no `result` yet, and so nothing to download or to open. */
export function findingCard(finding, result, conversation) {
  const title = findingTitle(finding.number, finding.question);
  const code = foldedCode(finding, conversation);
  if (finding.status !== "succeeded") {
    const why = notice("doubt", t(`analysis.${finding.status}`), [finding.answer]);
    return h("section.card.answer.finding", title, why, code.toggle && [h("footer.actions", code.toggle), code.panel]);
  }
  const onPoint = result && isSummary(finding) ? (point) => showRowsBehind(result, point, finding.number) : null;
  const { element, view } = evidence(finding, [finding.chart], onPoint);
  const formats = [...TABLE_FORMATS, ...(finding.chart ? CHART_FORMATS : [])];
  return h(
    finding.confidence === "low" ? "section.card.answer.finding.unsure" : "section.card.answer.finding",
    title,
    doubts(finding),
    conclusion(finding),
    element,
    h("footer.actions", view && copyButton(view), result && downloadButton(result, formats, finding), code.toggle),
    code.panel,
  );
}
