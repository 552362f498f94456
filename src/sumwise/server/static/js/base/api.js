// Calls the server, with or without events of progress.

import { language, t } from "./language.js";
import { prefer, preference } from "./preferences.js";

/** A failure whose message is written for the user. */
export class Refusal extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

export const token = () => preference("token", "sessionStorage");
export const setToken = (value) => prefer("token", value, "sessionStorage");
export const wasCancelled = (error) => error.name === "AbortError";

/** A template tag for routes, in which each value stays one segment. */
export const route = (parts, ...values) => String.raw({ raw: parts }, ...values.map(encodeURIComponent));
export const turnRoute = (result) => route`api/conversations/${result.conversation_id}/turns/${result.turn}`;

export async function send(method, path, body, { signal, accept = "application/json" } = {}) {
  const headers = { Accept: accept, "Accept-Language": language };
  if (token()) headers.Authorization = `Bearer ${token()}`;
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(path, { method, headers, body, signal, cache: "no-store" }).catch(disconnected);
  if (response.ok) return response;
  const reply = await response.json().catch(() => ({}));
  throw new Refusal(reply.detail || t("error.status", { status: response.status }), response.status);
}

export async function call(method, path, body, options) {
  const response = await send(method, path, body, options);
  return parse(await response.text().catch(disconnected));
}

/** Posts, hands each stage to `onStage`, and gives the result. Aborting `signal` cancels the server's work. */
export async function work(path, body, { signal, onStage }) {
  for await (const { name, data } of events("POST", path, body, signal)) {
    if (name === "result") return data;
    if (name === "error") throw new Refusal(data.detail, data.http_status);
    onStage(data);
  }
  throw new Refusal(t("error.unreachable"));
}

/** Server-sent events over fetch, because EventSource can neither post nor carry a token. */
export async function* events(method, path, body, signal) {
  const response = await send(method, path, body, { signal, accept: "text/event-stream" });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch(disconnected);
    if (done) return;
    const blocks = (rest + value).split(/\r?\n\r?\n/);
    rest = blocks.pop();
    for (const block of blocks) {
      const lines = block.split(/\r?\n/);
      const field = (name) => lines.filter((line) => line.startsWith(name)).map((line) => line.slice(name.length));
      const data = field("data:").join("\n");
      if (data) yield { name: field("event:").join("").trim(), data: parse(data) };
    }
  }
}

function disconnected(error) {
  throw wasCancelled(error) ? error : new Refusal(t("error.unreachable"));
}

/** An integer that a JavaScript number would round, such as a long id, is kept as its digits. */
function parse(json) {
  if (!/\d{16}/.test(json)) return JSON.parse(json);
  return JSON.parse(json, (_, value, context) =>
    typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source) ? context.source : value,
  );
}
