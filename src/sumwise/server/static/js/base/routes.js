// Where the user is. It is held in the address, so that reloading and the back button work.

const TABS = ["ask", "data", "glossary", "recipes"];

export function place() {
  const [datasetId = "", tab, conversationId = ""] = location.hash.slice(2).split("/");
  return { datasetId, tab: TABS.includes(tab) ? tab : "ask", conversationId };
}

export function address(datasetId = "", tab = "ask", conversationId = "") {
  return datasetId ? `#/${[datasetId, tab, conversationId].filter(Boolean).join("/")}` : "#/";
}

/** Shows the place afresh, even if the user is there already. */
export function go(hash = location.hash) {
  if (hash === location.hash) dispatchEvent(new Event("hashchange"));
  else location.hash = hash;
}
