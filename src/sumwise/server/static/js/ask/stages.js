// A card for each stage of a request, as it runs.

import { notice } from "../base/controls.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { progressLine } from "../base/progress.js";
import { findingCard, planCard, reportCard } from "../result/analysis.js";
import { codeCard, outputCard } from "../result/code.js";
import { tableView } from "../result/table.js";

export function stagesView() {
  const progress = progressLine(t("ask.working"));
  const cards = h("div.stack");
  let steps = []; // the cards that the next finding takes in

  function addStep(...parts) {
    steps.push(cards.appendChild(h("section.card.step", parts)));
  }

  const handlers = {
    plan: ({ data }) => cards.append(planCard(data.plan)),
    step: ({ data }) => addStep(stepParts(data)),
    finding: ({ data }) => {
      for (const card of steps) card.remove();
      steps = [];
      cards.append(findingCard(data.finding));
    },
    report: ({ text }) => cards.append(reportCard(text)),
    notice: ({ text }) => cards.append(notice("note", "", [text])),
  };

  function add(event) {
    const code = event.data?.sql ?? event.data?.code;
    if (Object.hasOwn(handlers, event.stage)) {
      handlers[event.stage](event);
      progress.show(t("ask.working"));
    } else if (typeof code === "string") addStep(codeCard({ kind: event.data.kind ?? "sql", code }));
    else progress.onStage(event);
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
