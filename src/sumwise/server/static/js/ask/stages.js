// A card for each stage of a request, as it runs.

import { notice } from "../base/controls.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { progressLine } from "../base/progress.js";
import { findingCard, findingTitle, planCard, reportCard } from "../result/analysis.js";
import { codeCard, outputCard } from "../result/code.js";
import { tableView } from "../result/table.js";

export function stagesView() {
  const progress = progressLine(t("ask.working"));
  const cards = h("div.stack");
  let steps = []; // the cards that the next finding takes in

  const addStep = (...parts) => steps.push(cards.appendChild(h("section.card.step", parts)));
  const addLine = ({ text }) => addStep(h("p.hint", text));
  // A query is announced when it is written, and again with its result.
  const addCode = (code, parts) => {
    if (steps.at(-1)?.querySelector("pre")?.textContent === code) steps.pop().remove();
    addStep(parts);
  };
  const handlers = {
    plan: ({ data }) => cards.append(planCard(data.plan)),
    task: ({ text, data }) => addStep(findingTitle(data.number, text)),
    link: addLine,
    rewrite: addLine,
    repair: addLine,
    sql: ({ data }) => addCode(data.code, codeCard({ kind: "sql", code: data.code })),
    step: ({ data }) => addCode(data.code, stepParts(data)),
    finding: ({ data }) => {
      for (const card of steps) card.remove();
      steps = [];
      cards.append(findingCard(data.finding));
    },
    report: ({ text }) => cards.append(reportCard(text)),
    notice: ({ text }) => cards.append(notice("note", "", [text])),
  };

  function add(event) {
    if (!Object.hasOwn(handlers, event.stage)) return progress.onStage(event);
    handlers[event.stage](event);
    progress.show(t("ask.working"));
  }

  return { element: h("div.stack", cards, progress.element), add, end: (last) => progress.element.replaceWith(last) };
}

function stepParts(step) {
  const table = { columns: step.columns, kinds: step.kinds, rows: step.preview };
  const [rows, columns] = step.shape;
  return [
    codeCard(step),
    step.output && outputCard(step.output),
    step.status === "succeeded"
      ? [h("p.hint", t("table.shape", { rows, columns })), tableView(table, { sortable: false })]
      : notice("doubt", "", [step.error]),
  ];
}
