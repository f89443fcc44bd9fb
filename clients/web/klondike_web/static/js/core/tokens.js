// Which player this browser is. Storage decides, so that every tab agrees, and a cookie keeps a copy.
// A token is dropped only when it is known to be void: until then it stays as a way back.

import { callServer } from "./calls.js";
import { preferences, reloadPreferences, remember } from "./preferences.js";

const MOST_OTHERS = 40;
let inCookie = "";
/** @type {Promise<void> | null} */
let recalling = null;

/** The token to say hello with; empty for a new guest. It fails if the cookie cannot be asked just now. */
export async function currentToken() {
  reloadPreferences();
  if (preferences.token === null) {
    recalling ??= recall().finally(() => {
      recalling = null;
    });
    await recalling;
  }
  return preferences.token ?? "";
}

async function recall() {
  /** @type {{tokens: string[]}} */
  const { tokens } = await callServer("/browser/recall", {}).catch((refusal) => {
    if (refusal.willPass) throw refusal; // a new guest would overwrite the cookie
    return { tokens: [""] };
  });
  reloadPreferences();
  if (preferences.token === null) remember({ token: tokens[0], others: tokens.slice(1) });
}

/**
 * Keep the token that a hello gave, unless another tab has chosen a player meanwhile.
 * @param {string} sent @param {string} given
 */
export function confirmToken(sent, given) {
  reloadPreferences();
  if (preferences.token && preferences.token !== sent) return false;
  save(given, preferences.others);
  return true;
}

/** @param {string} token @param {boolean} keepsWayBack to the present player */
export function switchToken(token, keepsWayBack) {
  reloadPreferences();
  save(token, [keepsWayBack ? (preferences.token ?? "") : "", ...preferences.others]);
}

/** The server does not know it now, but may again once its data is restored. @param {string} token */
export function setAside(token) {
  reloadPreferences();
  if (preferences.token === token) save("", [...preferences.others, token]);
}

/** @param {string} token */
export function dropToken(token) {
  reloadPreferences();
  save(
    preferences.token === token ? "" : (preferences.token ?? ""),
    preferences.others.filter((other) => other !== token),
  );
}

/** @param {string} token @param {string[]} others */
function save(token, others) {
  const kept = [...new Set(others)].filter((other) => other && other !== token).slice(0, MOST_OTHERS);
  remember({ token, others: kept });
  const tokens = [token, ...kept];
  if (!token || inCookie === tokens.join()) return;
  inCookie = tokens.join();
  callServer("/browser/keep", { tokens }).catch(() => {
    inCookie = "";
  });
}
