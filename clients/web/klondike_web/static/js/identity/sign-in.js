/** @import {Devices} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { callServer } from "../core/calls.js";
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { toast } from "../core/notices.js";
import { go } from "../core/router.js";
import { button, confirmed, page, problemPage } from "../core/widgets.js";
import { become } from "./switching.js";

/** A row for each provider. @param {HTMLElement} root @param {Devices} ways @param {() => void} redraw */
export async function signInControls(root, { logins, recovery_key_at }, redraw) {
  if (!connection.welcome?.features.includes("sign_in")) return [];
  return (await connection.ask("providers")).providers.map(({ id, name }) => {
    if (!logins.includes(id)) return button(`Sign in with ${name}`, () => begin(root, id));
    const remove = async () => {
      const isLast = logins.length === 1 && !recovery_key_at;
      const warning =
        isLast && h("p", {}, "You have no recovery key, so only your devices will keep this player.");
      if (!(await confirmed(`Stop signing in with ${name}?`, "Remove", warning))) return;
      await connection.ask("remove_login", { provider: id });
      redraw();
    };
    const removal = button("Remove", remove, {
      class: "quiet",
      "aria-label": `Remove ${name}`,
    });
    return h("div", { class: "row login" }, h("span", {}, `You sign in with ${name}.`), removal);
  });
}

/** @param {HTMLElement} root @param {string} provider */
async function begin(root, provider) {
  try {
    location.assign((await call(provider, "begin")).url);
  } catch (error) {
    showFailure(root, /** @type {Error} */ (error));
  }
}

/** Where a provider sends the browser back. @param {Visit} visit */
export async function signInScreen({ root, part, query, signal }) {
  history.replaceState(null, "", location.pathname); // the code has no place in the history
  fill(root, ...page("Signing in…"));
  try {
    await connection.ready();
    const [state, code, error] = ["state", "code", "error"].map((name) => query.get(name) ?? "");
    const { link_code } = await call(part, "finish", { state, code, error });
    if (signal.aborted || (link_code && (await become({ link_code })))) return;
    toast(
      link_code
        ? "That account is the other player’s, so nothing has changed."
        : `That account had no other player here, so it now signs in as ${connection.player.name}.`,
    );
    go("/profile", { replace: true });
  } catch (error) {
    showFailure(root, /** @type {Error} */ (error));
  }
}

/** @param {string} provider @param {string} step */
function call(provider, step, fields = {}) {
  return callServer(`/signin/${encodeURIComponent(provider)}/${step}`, {
    token: connection.welcome?.token,
    ...fields,
  });
}

/** @param {HTMLElement} root @param {Error} error */
function showFailure(root, error) {
  const back = h("a", { class: "button primary", href: "/profile" }, "Back to your profile");
  fill(root, ...problemPage(`${error.message} You are still ${connection.player.name}.`, back));
}
