// Builds elements. A string only ever becomes a text node or an attribute, so nobody's text can become markup.

/** `h("p.note", {title: "…", onclick}, child, …)`. The attributes may be left out, and empty children are skipped. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...rest);
}

/** Replaces an element's children. A count is a condition here: write it as text to show it. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Has a screen reader say something that appeared away from the focus. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}
