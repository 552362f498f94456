// The parts that an answer and a finding of an analysis share: doubts, conclusion, chart, table and code.

import { bullets, button, notice } from "../base/controls.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { chartView } from "./chart.js";
import { codeCard, outputCard } from "./code.js";
import { resultView } from "./layouts.js";
import { pointOfMark, pointOfRow } from "./rows-behind.js";

const MOST_COLUMNS_BESIDE_A_CHART = 3;

export function doubts({ confidence, warnings }, remedy) {
  if (confidence === "low") return notice("doubt", t("answer.unsure"), warnings, remedy);
  return warnings.length && notice("note", "", warnings);
}

export function conclusion({ answer, explanation, assumptions }) {
  return h(
    "div.conclusion",
    answer && h("p.sentence", answer),
    explanation && h("p.hint", explanation),
    assumptions.length && h("div.hint.assumptions", h("span.badge", t("answer.assumed")), bullets(assumptions)),
  );
}

/** Gives the `element`, and the table's `view`. `onPoint` makes bars, points and rows open the rows behind them. */
export function evidence({ table, chart_error: chartError }, charts, onPoint) {
  const view = table.columns.length && resultView(table, onPoint && ((row) => onPoint(pointOfRow(table, row))));
  const drawn = charts.filter((chart) => chart?.spec).map((chart) => {
    const onMark = (datum) => onPoint(pointOfMark(table, chart, datum));
    return chartView(chart, onPoint && chart.chart_type !== "histogram" ? onMark : null);
  });
  const fitsBeside = drawn.length === 1 && !charts[0].group_by && table.columns.length <= MOST_COLUMNS_BESIDE_A_CHART;
  const element = h(fitsBeside ? "div.evidence.beside" : "div.evidence", drawn, chartError && notice("note", "", [chartError]), view);
  return { element, view };
}

/** The code, folded away, and the button that unfolds it. */
export function foldedCode({ steps, output, question }, conversation) {
  const shown = steps.filter((step) => step.code);
  if (!shown.length) return {};
  // A later step reads tables that exist only during its run.
  const editable = (step) => (step === steps[0] ? conversation : null);
  const cards = shown.map((step) => codeCard(step, editable(step), steps.length === 1 ? question : ""));
  const panel = h("div.stack", { hidden: true }, cards, output && outputCard(output));
  const unfold = () => {
    panel.hidden = !panel.hidden;
    toggle.ariaExpanded = String(!panel.hidden);
    panel.scrollIntoView({ block: "nearest" });
  };
  const toggle = button(t("code.show"), unfold, { look: "quiet", symbol: "code", "aria-expanded": false });
  return { panel, toggle };
}
