/** @import {Devices} from "protocol" */
/** @import {Live} from "../core/live.js" */
/** @import {Visit} from "../core/router.js" */
import { callServer } from "../core/calls.js";
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { inPlainWords, toast } from "../core/notices.js";
import { page, problemPage } from "../core/page.js";
import { go } from "../core/router.js";
import { button, closeButton, confirmed, dialog } from "../core/widgets.js";
import { sentences, t } from "../core/words.js";
import { become } from "./switching.js";

/** A row for each provider. @param {Live} live @param {Devices} ways */
export async function signInControls(live, { logins, recovery_key_at }) {
  if (!connection.welcome?.features.includes("sign_in")) return [];
  return (await live.read("providers", {})).providers.map(({ id, name: provider }) => {
    if (!logins.includes(id))
      return button(t("Sign in with {provider}", { provider }), () => begin(id, live.signal));
    const remove = async () => {
      const isLast = logins.length === 1 && !recovery_key_at;
      const warning = isLast && t("You have no recovery key, so only your devices will keep this player.");
      if (await confirmed(t("Stop signing in with {provider}?", { provider }), t("Remove"), warning))
        await connection.ask("remove_login", { provider: id });
    };
    const removal = button(t("Remove"), remove, {
      class: "quiet",
      "aria-label": t("Remove {name}", { name: provider }),
    });
    return h(
      "div",
      { class: "row login", "data-key": id },
      h("span", {}, t("You sign in with {provider}.", { provider })),
      removal,
    );
  });
}

/** @param {string} provider @param {AbortSignal} signal */
async function begin(provider, signal) {
  try {
    const { url } = await call(provider, "begin");
    if (!signal.aborted) location.assign(url);
  } catch (error) {
    dialog(t("That did not work"), h("p", {}, failure(error)), closeButton());
  }
}

/** Where a provider sends the browser back. @param {Visit} visit */
export async function signInScreen({ root, part, query, signal }) {
  history.replaceState(null, "", location.pathname); // the code has no place in the history
  fill(root, ...page(t("Signing in…")));
  try {
    await connection.ready();
    if (signal.aborted) return; // the door has taken over
    const [state, code, error] = ["state", "code", "error"].map((name) => query.get(name) ?? "");
    const error_description = query.get("error_description")?.slice(0, 500) ?? "";
    const { link_code } = await call(part, "finish", { state, code, error, error_description });
    if (signal.aborted || (link_code && (await become({ link_code })))) return;
    toast(
      link_code
        ? t("That account is the other player’s, so nothing has changed.")
        : t("That account had no other player here, so it now signs in as {name}.", {
            name: connection.player.name,
          }),
    );
    go("/profile", { replace: true });
  } catch (error) {
    const back = h("a", { class: "button primary", href: "/profile" }, t("Back to your profile"));
    if (!signal.aborted) fill(root, ...problemPage(failure(error), back));
  }
}

/** @param {string} provider @param {string} step */
function call(provider, step, fields = {}) {
  return callServer(`/signin/${encodeURIComponent(provider)}/${step}`, {
    token: connection.welcome?.token,
    ...fields,
  });
}

/** @param {unknown} error */
function failure(error) {
  return sentences(inPlainWords(error), t("You are still {name}.", { name: connection.player.name }));
}
