// A chart that fits its card, with a tooltip and marks that can be clicked. The stylesheet gives it the page's theme.

import { notice } from "../base/controls.js";
import { fill, h } from "../base/dom.js";
import { t } from "../base/language.js";
import { explain } from "../base/toast.js";
import { drawSpec } from "./vega.js";

const NARROW = 500;
const TALLEST_UPRIGHT = 250;
const AXIS_WIDTH = 70;
const HIT_AREA = 260;

/** `onPoint` is given the datum of a mark that was clicked. */
export function chartView(chart, onPoint) {
  const canvas = h(onPoint ? "div.canvas.clickable" : "div.canvas");
  const tip = h("div.tip", { hidden: true });
  const notes = [chart.spec.title?.subtitle ?? []].flat();
  const caption = h("figcaption", h("span", chart.title), h("span.hint", [...notes, onPoint ? t("chart.click") : ""].join(" ")));
  let view = null;
  let width = 0;
  let drawing = Promise.resolve();

  async function redraw() {
    if (canvas.clientWidth === width) return;
    width = canvas.clientWidth;
    view?.finalize();
    // Holds the place while the chart is drawn again, so that the page does not jump.
    if (view && width) canvas.style.minHeight = `${canvas.clientHeight}px`;
    if (!width) return;
    view = await drawSpec(fitted(chart.spec, width), canvas, (_, event, item, value) => showTip(tip, event, value));
    canvas.style.minHeight = "";
    view.addEventListener("click", (_, item) => item?.mark.role === "mark" && onPoint?.(item.datum));
  }

  canvas.style.minHeight = `${fitted(chart.spec, NARROW).height + 40}px`;
  new ResizeObserver(() => {
    drawing = drawing.then(redraw).catch((error) => fill(canvas, notice("note", "", [explain(error)])));
  }).observe(canvas);
  return h("figure.chart", caption, canvas, tip);
}

/** The server's spec is laid out for a picture of a fixed size, with its title inside. */
function fitted(original, width) {
  const { title, ...spec } = structuredClone(original);
  const { encoding = {}, config } = spec;
  const isSideways = encoding.y?.type === "nominal";
  Object.assign(spec, { width, background: null, padding: 4, autosize: { type: "fit-x", contains: "padding" } });
  if (encoding.theta) spec.width = Math.min(width, NARROW);
  if (!isSideways) spec.height = Math.min(spec.height, TALLEST_UPRIGHT);
  config.font = getComputedStyle(document.body).fontFamily;
  for (const { mark } of spec.layer ?? []) {
    if (mark?.type === "circle" && mark.opacity === 0) mark.size = HIT_AREA;
    for (const radius of ["innerRadius", "outerRadius", "radius"]) if (mark?.[radius]) mark[radius] *= spec.height / original.height;
  }
  if (width < NARROW) narrow(spec, width);
  return spec;
}

function narrow(spec, width) {
  Object.assign(spec.config.legend, { orient: "bottom", columns: 2, labelLimit: width / 2 - 30 });
  Object.assign(spec.config.axis, { labelLimit: width / 3, labelOverlap: true });
  const { x } = spec.encoding ?? {};
  if (x?.scale?.padding) x.scale.padding = 10;
  if (x?.type !== "nominal") return;
  const { values } = spec.data;
  const labels = [...new Set(values.map(({ label }) => label))];
  const fit = (texts) => Math.max(...texts.map(textWidth)) * texts.length < width - AXIS_WIDTH;
  if (!fit(labels)) x.axis = { ...x.axis, labelAngle: -40 };
  if (!fit(values.map(({ figure }) => figure))) spec.layer &&= spec.layer.filter(({ mark }) => mark.type !== "text");
}

/** Roughly, in pixels, with a gap. A Chinese character takes the room of two letters. */
const textWidth = (text) => text.replace(/[^\0-\u2e7f]/g, "xx").length * 6.5 + 6;

function showTip(tip, event, value) {
  tip.hidden = !value;
  if (!value) return;
  fill(tip, Object.entries(value).map(([name, text]) => h("div", h("span", name), h("strong", String(text)))));
  const { left, top, width } = tip.parentNode.getBoundingClientRect();
  tip.style.left = `${Math.min(event.clientX - left + 12, width - tip.offsetWidth)}px`;
  tip.style.top = `${event.clientY - top - tip.offsetHeight - 10}px`;
}
