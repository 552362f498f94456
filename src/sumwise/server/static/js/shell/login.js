// Asks for a token, on a server that requires one.

import { Refusal, setToken } from "../base/api.js";
import { field, form, submitButton } from "../base/controls.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { brand } from "./sidebar.js";

export function loginView(enter) {
  const input = h("input", { type: "password", required: true, autocomplete: "current-password", "data-first": true });

  async function signIn() {
    const token = input.value.trim();
    // Anything else could not be sent in a header.
    if (!/^[!-~]+$/.test(token)) throw new Refusal(t("login.refused"));
    setToken(token);
    try {
      await enter();
    } catch (error) {
      setToken("");
      throw error.status === 401 ? new Refusal(t("login.refused")) : error;
    }
  }

  const fields = field(t("login.token"), input, t("login.hint"));
  return h("main.login.card", brand(), form(signIn, fields, submitButton(t("login.submit"))));
}
