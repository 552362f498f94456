// Writes one entry into the glossary's TOML, and leaves the rest as it was typed.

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
