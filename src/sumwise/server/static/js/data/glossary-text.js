// Lists, adds and removes the one-line entries of the glossary's TOML, and leaves the rest as it was typed.

const STRING = /"(?:\\.|[^"\\])*"|'[^']*'/g;
const LIST = String.raw`\[(?:\s*(?:${STRING.source})(?:\s*,)?)*\s*\]`;
const ONE_LINE_ENTRY = new RegExp(String.raw`^(${STRING.source}|[^#="']+?)\s*=\s*(${STRING.source}|${LIST})\s*(#.*)?$`);
const NAMED_BY_KEY = ["terms", "metrics"];
const NAMED_BY_VALUE = ["columns", "tables"];

const unquoted = (text) => (text[0] === '"' ? text.slice(1, -1).replace(/\\(["\\])/g, "$1") : text.replace(/^'(.*)'$/, "$1"));
const quoted = (text, mark) => mark + text.replaceAll(mark, mark + mark) + mark;

/** The SQL that compares a column with a typed value, or "" if a number is needed and it is none. */
export function condition(path, kind, sign, value) {
  const literal = kind === "number" ? number(value) : quoted(value, "'");
  return literal && `${path.map((name) => quoted(name, '"')).join(".")} ${sign} ${literal}`;
}

function number(value) {
  const [, digits, percent] = value.normalize("NFKC").match(/^(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)(%?)$/) ?? [];
  return digits ? digits.replaceAll(",", "") + (percent && " / 100") : "";
}

/** Each is `{word, section, meaning, without}`, the last of which gives the text with that word taken out. */
export function entries(text) {
  const lines = text.split("\n");
  let section = "";
  return lines.flatMap((line, at) => {
    section = line.match(/^\s*\[([^\]]*)\]/)?.[1].trim() ?? section;
    const [, key, value] = line.trim().match(ONE_LINE_ENTRY) ?? [];
    if (!key) return [];
    const entry = (word, meaning, ...rest) => ({
      word: unquoted(word),
      section,
      meaning: unquoted(meaning),
      without: () => lines.toSpliced(at, 1, ...rest).join("\n"),
    });
    if (NAMED_BY_KEY.includes(section)) return value.startsWith("[") ? [] : entry(key, value);
    const words = NAMED_BY_VALUE.includes(section) ? (value.match(STRING) ?? []) : [];
    const others = (index) => (words.length > 1 ? [`${key} = [${words.toSpliced(index, 1).join(", ")}]`] : []);
    return words.map((word, index) => entry(word, key, ...others(index)));
  });
}

export function withTerm(text, word, sql) {
  return withEntry(text, "terms", word, () => JSON.stringify(sql));
}

export function withSynonym(text, column, word) {
  const name = JSON.stringify(word);
  return withEntry(text, "columns", column, (earlier) => {
    if (!earlier) return `[${name}]`;
    if (earlier.startsWith("[")) return `[${name}, ${earlier.slice(1)}`;
    return earlier.replace(/^("(?:\\.|[^"])*"|'[^']*')/, (single) => `[${name}, ${single}]`);
  });
}

function withEntry(text, section, key, valueFrom) {
  const lines = text.split("\n");
  let start = lines.findIndex((line) => line.replace(/#.*|\s/g, "") === `[${section}]`);
  if (start < 0) start = lines.push("", `[${section}]`) - 1;
  let at = start + 1;
  let earlier = "";
  for (let index = at; index < lines.length && !lines[index].trim().startsWith("["); index++) {
    const [, name, value] = lines[index].match(/^\s*["']?(.*?)["']?\s*=\s*(.*)/) ?? [];
    if (name === key) {
      [at, earlier] = [index, value];
      break;
    }
    if (lines[index].trim()) at = index + 1;
  }
  lines.splice(at, earlier ? 1 : 0, `${JSON.stringify(key)} = ${valueFrom(earlier)}`);
  return lines.join("\n");
}
