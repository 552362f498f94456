// The page's language, and its texts in that language.

import { prefer, preference } from "./preferences.js";
import { TEXTS } from "./texts.js";

export let language = preference("language") || (navigator.language.startsWith("zh") ? "zh" : "en");

export const languageTag = (code = language) => (code === "zh" ? "zh-CN" : "en");

export function switchLanguage() {
  language = language === "zh" ? "en" : "zh";
  prefer("language", language);
}

/** `{name}` is a value, and `{count|row|rows}` is the word that suits that number. */
export function t(key, values = {}) {
  return TEXTS[key][language === "zh" ? 1 : 0].replace(/\{(\w+)(?:\|([^|]*)\|([^}]*))?\}/g, (_, name, one, many) => {
    const value = values[name];
    if (one !== undefined) return value === 1 ? one : many;
    return typeof value === "number" ? value.toLocaleString("en") : value;
  });
}
