// The box in which a question is typed, with the choice between a quick question and a full analysis.

import { fill, h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { t } from "../base/language.js";
import { toast } from "../base/toast.js";
import { store } from "../base/store.js";

const IME_KEY_CODE = 229;
const drafts = new Map(); // by dataset
const mode = { analyse: false, review: false };

export function composer(datasetId, { onAsk, onStop }) {
  let isBusy = false;
  const input = h("textarea", { rows: 1, "aria-label": t("ask.label"), "data-first": true }, drafts.get(datasetId));
  const send = h("button.send", { type: "button", onclick: () => (isBusy ? onStop() : submit()) });
  const review = h("label.review", h("input", { type: "checkbox", checked: mode.review, onchange: takeMode }), t("ask.review"));
  const option = (name, isChosen) =>
    h("label", { title: t(`ask.${name}_hint`) }, h("input.unseen", { type: "radio", name: "mode", value: name, checked: isChosen, onchange: takeMode }), t(`ask.${name}`));
  const modes = h("div.segments", { role: "radiogroup", "aria-label": t("ask.mode") }, option("quick", !mode.analyse), option("analysis", mode.analyse));
  const element = h("div.composer", h("form", { onsubmit: (event) => event.preventDefault() }, input, h("div.row", modes, review, send)));

  function takeMode() {
    mode.analyse = modes.querySelector(":checked").value === "analysis";
    mode.review = review.control.checked;
    review.hidden = !mode.analyse;
    input.placeholder = t(mode.analyse ? "ask.analysis_placeholder" : "ask.quick_placeholder");
  }

  function keepDraft() {
    drafts.set(datasetId, input.value);
    input.style.height = "";
    if (input.value) input.style.height = `${input.scrollHeight}px`;
  }

  function submit() {
    const question = input.value.trim();
    const limit = store.session.limits.question_length;
    if (!question) return input.focus();
    if (isBusy) return toast(t("ask.busy"), { failed: true });
    if ([...question].length > limit) return toast(t("ask.too_long", { limit }), { failed: true });
    input.value = "";
    keepDraft();
    onAsk(question, mode);
  }

  function setBusy(busy) {
    isBusy = busy;
    send.title = send.ariaLabel = t(busy ? "ask.stop" : "ask.send");
    send.classList.toggle("stop", busy);
    fill(send, icon(busy ? "stop" : "send"));
    // Whatever started the request may just have left the page, and taken the focus along.
    if (busy && document.activeElement === document.body && matchMedia("(hover: hover)").matches) input.focus();
  }

  input.addEventListener("input", keepDraft);
  input.addEventListener("keydown", (event) => {
    // While Chinese is being typed, Enter and Escape belong to the input method.
    if (event.isComposing || event.keyCode === IME_KEY_CODE) return;
    if (event.key === "Escape") onStop();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    submit();
  });
  takeMode();
  setBusy(false);
  return { element, setBusy, ask: (question) => onAsk(question, mode) };
}
