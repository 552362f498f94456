// The "Ask" tab: the turns of one conversation, and the request that is adding the next.

import { call, route, wasCancelled, work } from "../base/api.js";
import { button, notice } from "../base/controls.js";
import { announce, fill, h } from "../base/dom.js";
import { t } from "../base/language.js";
import { address, go } from "../base/routes.js";
import { refreshLists, store } from "../base/store.js";
import { explain, reported, toast } from "../base/toast.js";
import { analysisView } from "../result/analysis.js";
import { answerView } from "../result/answer.js";
import { composer } from "./composer.js";
import { overview } from "./overview.js";
import { stagesView } from "./stages.js";

const running = new Set(); // these go on while the user looks elsewhere

// Leaving the page cancels them, so the browser asks first.
addEventListener("beforeunload", (event) => running.size && event.preventDefault());

export async function conversationView(dataset, id) {
  const live = [...running].findLast((each) => each.dataset.id === dataset.id && each.id === id);
  if (live) return live.element;
  const stored = id ? await call("GET", route`api/conversations/${id}`) : {};
  return new Conversation(dataset, stored).element;
}

/** Goes to a new conversation, which begins with this request. */
export function startConversation(dataset, label, path, body) {
  const conversation = new Conversation(dataset, {});
  conversation.request(label, path, { ...body, ...conversation.context });
  go(address(dataset.id));
}

class Conversation {
  #stop = null;

  constructor(dataset, { id = "", title, results = [] }) {
    this.dataset = dataset;
    this.id = id;
    this.composer = composer(dataset.id, { onAsk: (...values) => this.ask(...values), onStop: () => this.#stop?.abort() });
    this.turns = h("div.turns", results.map((result) => this.#finished(h("article.turn"), result)));
    this.intro = h("div", !id && overview(dataset, (question) => this.composer.ask(question)));
    this.element = h("div.conversation", h("div.page", this.intro, this.turns), this.composer.element);
    if (id.startsWith("analysis_") && !results.length) this.turns.append(this.#interrupted(title));
    this.#retireChoices();
  }

  /** What makes a request the next turn of this conversation. */
  get context() {
    return { dataset_id: this.dataset.id, thread_id: this.id || undefined, keep: true };
  }

  ask(question, { analyse = false, review = false } = {}) {
    const [path, extra] = analyse ? ["api/agent/analyze", { review }] : ["api/agent/query", {}];
    return this.request(question, path, { ...this.context, question, ...extra });
  }

  resume(analysisId, question, turn, plan) {
    return this.request(question, route`api/agent/analyze/${analysisId}/resume`, { plan }, turn);
  }

  /** Shows the stages of a request as they come and then its result, in a new turn or in place of `turn`. */
  async request(label, path, body, turn = h("article.turn")) {
    if (this.#stop) return toast(t("ask.busy"), { failed: true });
    if (!turn.parentNode) this.turns.append(turn);
    const stages = stagesView();
    fill(this.intro);
    fill(turn, bubble(label), stages.element).scrollIntoView();
    this.#setRunning(new AbortController());
    let analysisId = "";
    const onStage = (event) => {
      if (event.stage === "plan") analysisId = event.data.thread_id;
      this.#keepingUp(() => stages.add(event));
    };
    try {
      const result = await work(path, body, { signal: this.#stop.signal, onStage });
      this.add(result, turn, label);
    } catch (error) {
      const again = () => this.request(label, path, "thread_id" in body ? { ...body, thread_id: this.context.thread_id } : body, turn);
      const resume = () => this.resume(analysisId, label, turn);
      stages.end(this.#failure(error, analysisId ? button(t("ask.resume"), resume) : button(t("retry"), again)));
      if (analysisId) this.#takeId(analysisId);
    } finally {
      this.#setRunning(null);
    }
    await reported(refreshLists)();
  }

  add(result, turn = this.turns.appendChild(h("article.turn")), label = "") {
    this.#finished(turn, result, label).scrollIntoView();
    this.#retireChoices();
    this.#takeId(result.conversation_id);
    announce(result.confidence === "low" ? `${t("answer.unsure")} ${result.answer}` : result.answer);
  }

  #finished(turn, result, label = "") {
    const view = "run_status" in result ? analysisView : answerView;
    return fill(turn, bubble(revision(result) || result.question || label || t("ask.own_query")), view(result, this));
  }

  #interrupted(question) {
    const resume = button(t("ask.resume"), () => this.resume(this.id, question, turn));
    const turn = h("article.turn", bubble(question), notice("note", t("ask.stopped"), [], resume));
    return turn;
  }

  #failure(error, retry) {
    if (wasCancelled(error)) return notice("note", t("ask.stopped"), [], retry);
    if (!this.element.isConnected) toast(error.message, { failed: true });
    return notice("failure", t("answer.failed"), [explain(error)], retry);
  }

  #setRunning(controller) {
    this.#stop = controller;
    if (controller) running.add(this);
    else running.delete(this);
    this.composer.setBusy(Boolean(controller));
  }

  #takeId(id) {
    if (this.id) return;
    this.id = id;
    const here = address(this.dataset.id, "ask", id);
    if (!store.lastConversation.get(this.dataset.id)) store.lastConversation.set(this.dataset.id, id);
    if (this.element.isConnected) history.replaceState(null, "", here);
    else if (location.hash === address(this.dataset.id)) location.replace(here);
  }

  /** A choice completes the latest question only. */
  #retireChoices() {
    for (const choice of this.turns.querySelectorAll(".turn:not(:last-child) .choices button")) choice.disabled = true;
  }

  /** Follows new cards down the page, unless the user has scrolled up to read. */
  #keepingUp(change) {
    const scroller = this.element.parentNode;
    const wasAtEnd = scroller && scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 120;
    change();
    if (wasAtEnd) scroller.scrollTop = scroller.scrollHeight;
  }
}

const bubble = (text) => h("h2.question", text);

/** Nobody typed a question for a changed chip, so the server puts its explanation there. */
function revision({ question, explanation, understood }) {
  return understood.length && question === explanation && t("facet.revised", { parts: understood.map(({ label }) => label).join(" · ") });
}
