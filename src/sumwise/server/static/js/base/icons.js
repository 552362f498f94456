// Line icons on a grid of 20 by 20.

const CIRCLE = "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15";
const PATHS = {
  add: "M10 4v12M4 10h12",
  alert: "M10 3l8 14H2zM10 8.5v3.5M10 14.5v.1",
  book: "M10 5.5C8 4 5.5 4 3 4v11c2.5 0 5 0 7 1.5 2-1.5 4.5-1.5 7-1.5V4c-2.5 0-5 0-7 1.5v11",
  chart: "M4 16v-5M10 16V4M16 16V8",
  chat: "M3 4h14v10H9l-4 3v-3H3z",
  check: "M4 10.5l4 4 8-9",
  close: "M5 5l10 10M15 5L5 15",
  cloud: "M6 15.5a3.5 3.5 0 0 1-.5-7 4.7 4.7 0 0 1 9.2.5 3.3 3.3 0 0 1-.2 6.5z",
  code: "M7 6l-4 4 4 4M13 6l4 4-4 4",
  copy: "M7 7h10v10H7zM13 7V3H3v10h4",
  down: "M5.5 8l4.5 4.5L14.5 8",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  edit: "M3 17l1-4 9.5-9.5 3 3L7 16zM11.5 5.5l3 3",
  globe: `${CIRCLE}M2.5 10h15M10 2.5c-4 4-4 11 0 15 4-4 4-11 0-15`,
  info: `${CIRCLE}M10 9.5v4M10 6.5v.1`,
  leave: "M8 3H4v14h4M8 10h9M13.5 6.5L17 10l-3.5 3.5",
  list: "M7.5 5H17M7.5 10H17M7.5 15H17M3.5 5h.1M3.5 10h.1M3.5 15h.1",
  lock: "M4.5 9h11v8h-11zM7 9V6a3 3 0 0 1 6 0v3",
  menu: "M3 5h14M3 10h14M3 15h14",
  paste: "M7 4H4v13h12V4h-3M7 2.5h6V6H7z",
  play: "M6 4l10 6-10 6z",
  question: `${CIRCLE}M7.8 8a2.2 2.2 0 1 1 3.2 2c-.7.4-1 .8-1 1.5M10 14v.1`,
  repeat: "M3 9.5V9a3 3 0 0 1 3-3h11l-3-3M17 10.5v.5a3 3 0 0 1-3 3H3l3 3",
  report: "M5 2.5h7l3.5 3.5v11.5H5zM8 10h4.5M8 13.5h4.5",
  send: "M10 16V4M5 9l5-5 5 5",
  stop: "M6 6h8v8H6z",
  table: "M3 4h14v12H3zM3 8.5h14M8 4v12",
  theme: `${CIRCLE}M10 2.5v15M10 6h6M10 10h7.5M10 14h6`,
  trash: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 11h7.6l.7-11",
  upload: "M10 13V3M6 7l4-4 4 4M3 13v4h14v-4",
};
const SVG = "http://www.w3.org/2000/svg";

export function icon(name) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("class", "icon");
  picture.setAttribute("viewBox", "0 0 20 20");
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return picture;
}
