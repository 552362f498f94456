// Writes a column's cells as its source wrote them: with its currency, percent sign, 万 or unit.

import { t } from "../base/language.js";

const SCALES = { 万: 1e4, 亿: 1e8 };
// Numbers that name something take no thousands separator.
const NAMING_HEADER = /(^|[^a-z])(year|id|no|code|zip|phone)([^a-z]*)$|(年|年份|年度|号|码|邮编|电话)$/i;

/** Gives the function that writes one cell. All of a column's `values` get the same decimals, so that they line up. */
export function columnFormat(name, kind, style, values) {
  const write = kind === "date" ? dateFormat(values) : numberFormat(name, style ?? {}, values.filter(Number.isFinite));
  return (value) => {
    if (value == null) return "";
    if (typeof value === "boolean") return t(value ? "yes" : "no");
    if (typeof value === "object") return JSON.stringify(value);
    return typeof value === (kind === "date" ? "string" : "number") ? write(value) : String(value);
  };
}

export function formatsOf({ columns, kinds = [], styles = [], rows }) {
  return columns.map((name, index) => columnFormat(name, kinds[index], styles[index], rows.map((row) => row[index])));
}

function dateFormat(values) {
  const hasTimes = values.some((value) => /T(?!00:00:00$)/.test(value));
  return (value) => (hasTimes ? value.replace("T", " ") : value.replace(/T.*/, ""));
}

function numberFormat(name, { currency = "", percent, scale, unit }, numbers) {
  const isWhole = numbers.every(Number.isInteger);
  const isYears = numbers.every((number) => number >= 1900 && number <= 2100) && /year|年/i.test(name);
  if (isWhole && !currency && !percent && (isYears || NAMING_HEADER.test(name))) return String;
  if (percent) {
    const places = numbers.map(asPercent).every(Number.isInteger) ? 0 : 2;
    return (value) => `${digits(asPercent(value), places)}%`;
  }
  return (value) => {
    const size = Math.abs(value);
    const figure = size >= SCALES[scale] ? digits(size / SCALES[scale], 2) + scale : digits(size, isWhole ? 0 : 2);
    return (value < 0 ? "-" : "") + withUnit(figure, currency, unit && !name.includes(unit) ? unit : "");
  };
}

/** 0.07 is 7, not 7.000000000000001. */
export const asPercent = (share) => Number((share * 100).toPrecision(15));

function withUnit(figure, currency, unit) {
  if (/^[a-z]+$/i.test(currency)) return `${figure} ${currency}`;
  if (/^\p{L}+$/u.test(currency)) return figure + currency;
  if (currency) return currency + figure;
  return unit ? `${figure} ${unit}` : figure;
}

const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const TWO_PLACES = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });

function digits(value, places) {
  const wouldLoseDigits = Math.abs(value) < 0.1 && Number(value.toFixed(2)) !== value;
  return (wouldLoseDigits ? SMALL : places ? TWO_PLACES : WHOLE).format(value);
}
