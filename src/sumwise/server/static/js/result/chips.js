// How a question was understood, as chips that change it with no SQL and no model.

import { turnRoute } from "../base/api.js";
import { iconButton } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { t } from "../base/language.js";
import { withMenu } from "../base/menu.js";

export function chipsView(result, conversation) {
  const revise = (label, facet, value) => conversation.request(label, `${turnRoute(result)}/revise`, { facet_id: facet.id, value });

  function chip(facet) {
    const words = [h("span.kind", t(`facet.${facet.kind}`)), h("span.value", facet.label)];
    const item = ({ value, label }) => ({
      label,
      current: label === facet.label,
      action: () => revise(t("facet.changed", { from: facet.label, to: label }), facet, value),
    });
    const removal = t("facet.remove", { name: facet.label });
    return h(
      "li.chip",
      facet.options.length ? withMenu(h("button", { type: "button" }, words, icon("down")), () => facet.options.map(item)) : h("span", words),
      facet.removable && iconButton("close", removal, () => revise(removal, facet, null)),
    );
  }

  return result.understood.length && h("ul.chips", { "aria-label": t("facet.label") }, result.understood.map(chip));
}
