// Light, dark, or as the system is.

import { t } from "../base/language.js";
import { prefer, preference } from "../base/preferences.js";

const THEMES = ["system", "light", "dark"];
const theme = () => preference("theme") || "system";

export function applyTheme() {
  document.documentElement.dataset.theme = theme();
}

export function themeChoices() {
  const choose = (name) => {
    prefer("theme", name);
    applyTheme();
  };
  return THEMES.map((name) => ({ label: t(`theme.${name}`), current: name === theme(), action: () => choose(name) }));
}
