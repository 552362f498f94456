// What can be done with a result: download it, confirm it, and save it as a recipe.

import { call, turnRoute } from "../base/api.js";
import { button, field } from "../base/controls.js";
import { formDialog } from "../base/dialog.js";
import { fill, h } from "../base/dom.js";
import { download, fileName } from "../base/files.js";
import { icon } from "../base/icons.js";
import { t } from "../base/language.js";
import { withMenu } from "../base/menu.js";
import { toast } from "../base/toast.js";

export const TABLE_FORMATS = ["xlsx", "csv"];
export const CHART_FORMATS = ["png", "svg"];
export const REPORT_FORMATS = ["html", "md", "ipynb"];

/** `finding` narrows the download to one step of an analysis. */
export function downloadButton(result, formats, finding) {
  const item = (format) => {
    const query = new URLSearchParams({ format, ...(finding && { step: finding.number }) });
    const name = fileName((finding ?? result).question, format);
    return { label: t(`download.${format}`), action: () => download(`${turnRoute(result)}/download?${query}`, name) };
  };
  return withMenu(h("button.button.quiet", { type: "button" }, icon("download"), t("download")), () => formats.map(item));
}

export function confirmButton(result) {
  const confirm = async () => {
    await call("POST", `${turnRoute(result)}/confirm`);
    fill(element, icon("check"), h("span", t("confirm.done"))).classList.add("confirmed");
    toast(t("confirm.remembered"));
  };
  const element = button(t("confirm"), confirm, { look: "quiet", symbol: "check", title: t("confirm.hint") });
  return element;
}

export function recipeButton(result) {
  function ask() {
    const name = h("input", { type: "text", required: true, value: [...result.question].slice(0, 80).join("") });
    const dialog = formDialog(t("recipes.save"), field(t("name"), name, t("recipes.lead")), t("save"), async () => {
      await call("POST", "api/recipes", { conversation_id: result.conversation_id, turn: result.turn, name: name.value.trim() });
      dialog.close();
      toast(t("recipes.saved"));
    });
  }
  return button(t("recipes.save"), ask, { look: "quiet", symbol: "repeat" });
}

export function usageNote({ usage }) {
  const seconds = Math.max(0.1, usage.total_seconds).toFixed(1);
  const title = usage.model_calls ? t("usage.model", { name: usage.model, count: usage.model_calls }) : t("usage.no_model");
  return h("span.hint.usage", { title }, t("usage.seconds", { seconds }));
}
