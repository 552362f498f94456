// A menu under a button: arrow keys move, Escape closes, and a long one can be searched.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./language.js";
import { reported } from "./toast.js";

const MOST_WITHOUT_SEARCH = 12;
const GAP = 6;

/** Makes `opener` open a menu of `items()`, each `{label, action, current?}`. */
export function withMenu(opener, items) {
  opener.setAttribute("aria-haspopup", "menu");
  opener.setAttribute("aria-expanded", "false");
  // Pressing the opener dismisses an open menu before the click arrives, which must not open it again.
  let wasOpen = false;
  opener.addEventListener("pointerdown", () => (wasOpen = opener.ariaExpanded === "true"));
  opener.addEventListener("click", (event) => {
    if (!(wasOpen && event.detail)) openMenu(opener, items());
  });
  return opener;
}

function openMenu(opener, items) {
  const choose = (item) => {
    menu.hidePopover();
    return item.action();
  };
  const entries = items.map((item) =>
    h("button", { type: "button", role: "menuitem", onclick: reported(() => choose(item)) }, h("span", item.label), item.current && icon("check")),
  );
  const search = items.length > MOST_WITHOUT_SEARCH && searchBox(entries);
  const menu = h("div.menu", { popover: "auto", onkeydown: (event) => move(menu, event) }, search, h("div", { role: "menu" }, entries));
  menu.addEventListener("toggle", ({ newState }) => {
    opener.ariaExpanded = String(newState === "open");
    if (newState === "closed") menu.remove();
  });
  opener.after(menu);
  menu.showPopover();
  placeBeside(menu, opener.getBoundingClientRect());
  (search || entries[0]).focus({ preventScroll: true });
}

function searchBox(entries) {
  const narrow = ({ target }) => {
    const wanted = target.value.trim().toLowerCase();
    for (const entry of entries) entry.hidden = !entry.textContent.toLowerCase().includes(wanted);
  };
  return h("input", { type: "text", placeholder: t("search"), "aria-label": t("search"), oninput: narrow });
}

function placeBeside(menu, anchor) {
  const { width, height } = menu.getBoundingClientRect();
  const fitsBelow = anchor.bottom + height + 2 * GAP <= innerHeight;
  menu.style.left = `${Math.max(GAP, Math.min(anchor.left, innerWidth - width - GAP))}px`;
  menu.style.top = `${fitsBelow ? anchor.bottom + GAP : Math.max(GAP, anchor.top - height - GAP)}px`;
}

function move(menu, event) {
  if (event.key === "Tab") return menu.hidePopover();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.isComposing) return;
  event.preventDefault();
  const stops = [...menu.querySelectorAll("input, button:not([hidden])")];
  stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
}
