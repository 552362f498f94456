// What several parts of the page share: the session, the lists in the sidebar, and the model's state.

import { call } from "./api.js";

export const store = {
  session: null,
  datasets: [],
  conversations: [],
  model: null,
  lastConversation: new Map(), // by dataset: where its "Ask" tab leads
};

export const changes = new EventTarget();

export async function refreshLists() {
  const [{ datasets }, { conversations }] = await Promise.all([
    call("GET", "api/datasets"),
    call("GET", "api/conversations?kept=true"),
  ]);
  Object.assign(store, { datasets, conversations });
  for (const [datasetId, id] of store.lastConversation) {
    if (!conversations.some((each) => each.id === id)) store.lastConversation.delete(datasetId);
  }
  changes.dispatchEvent(new Event("lists"));
}
