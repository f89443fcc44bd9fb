// Making this browser another player. It asks before it leaves a record, and keeps a way back.

/** @import {Profile} from "protocol" */
/** @import {Live} from "../core/live.js" */
import { tokenFor } from "../core/calls.js";
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { facts } from "../core/format.js";
import { toast } from "../core/notices.js";
import { hasName, nameOf } from "../core/people.js";
import { preferences } from "../core/preferences.js";
import { go } from "../core/router.js";
import { dropToken, switchToken } from "../core/tokens.js";
import { button, confirmed, lineForm, note, panel, stats } from "../core/widgets.js";
import { t } from "../core/words.js";

/** @typedef {{link_code: string} | {recovery_key: string} | {token: string}} Secret */

const LONGEST_LINK_CODE = 12;

/** Read a link code, a recovery key, or a link or saved file that ends in one. @param {string} text @returns {Secret} */
export function secretIn(text, isKey = false) {
  const code = text.slice(text.lastIndexOf("#") + 1).replace(/[^\p{L}\p{N}]/gu, "");
  return isKey || code.length > LONGEST_LINK_CODE
    ? { recovery_key: code.slice(0, 100) }
    : { link_code: code };
}

/** @param {Secret} secret @param {{alwaysAsk?: boolean}} options @returns {Promise<boolean>} false if declined */
export async function become(secret, { alwaysAsk = false } = {}) {
  const theirs = await connection.ask("identify", secret);
  const { id, name } = theirs.player;
  if (id === connection.player.id) {
    toast(t("This browser is {name} already.", { name }));
    go("/profile", { replace: true });
    return true;
  }
  const own = await connection.ask("identify", { token: connection.welcome?.token });
  const ways = await connection.ask("devices");
  const hasRecord = Boolean(own.games || own.games_in_play || ways.recovery_key_at || ways.logins.length);
  const records = [
    hasRecord && record(t("Now"), own),
    record(hasRecord ? t("After switching") : "", theirs),
    hasRecord && note(t("Nothing is merged or deleted. You can switch back on your profile.")),
  ];
  if (
    (hasRecord || alwaysAsk) &&
    !(await confirmed(t("Play as another player here?"), t("Switch"), ...records))
  )
    return false;
  const known = (await otherPlayers()).find(({ profile }) => profile.player.id === id);
  switchToken(
    "token" in secret ? secret.token : (known?.token ?? (await tokenFor(secret))),
    hasRecord || hasName(),
  );
  connection.open();
  go("/profile", { replace: true });
  return true;
}

/** @param {string} title @param {Profile} profile */
function record(title, { player, games, wins, streak, draws, games_in_play }) {
  const ratings = draws.flatMap(({ rating }) => rating ?? []);
  return h(
    "div",
    { class: "record" },
    title !== "" && h("small", { class: "note" }, title),
    nameOf(player),
    stats(
      [t("Games"), games],
      [t("Wins"), wins],
      [t("Streak"), streak],
      ratings.length > 0 && [t("Rating"), Math.max(...ratings)],
      Boolean(games_in_play) && [t("In play"), games_in_play],
    ),
  );
}

/** The players that this browser has left, and can still be. */
async function otherPlayers() {
  const found = preferences.others.map(async (token) => {
    const profile = await connection.load("identify", { token }).catch(() => null);
    return profile ? [{ token, profile }] : [];
  });
  return (await Promise.all(found)).flat();
}

/** @param {Live} live */
export function switchingPanel(live) {
  const typing = { autocapitalize: "characters", spellcheck: "false" };
  return panel(
    t("Played before?"),
    preferences.others.length > 0 && live.keep(preferences.others.join(), othersList),
    lineForm(t("Recovery key"), t("Use key"), (text) => become(secretIn(text, true)), typing),
    lineForm(t("Code from another device"), t("Use code"), (text) => become(secretIn(text)), {
      ...typing,
      placeholder: t("Device code"),
    }),
  );
}

function othersList() {
  const list = h("ul", { class: "people wrapping" });
  otherPlayers().then((others) => fill(list, ...others.map(otherRow)));
  return list;
}

/** @param {{token: string, profile: Profile}} other */
function otherRow({ token, profile: { player, games, games_in_play } }) {
  const { name } = player;
  const forget = async () => {
    const warning = t("Without a recovery key, a sign-in or another device, there is no way back.");
    if (await confirmed(t("Forget {name} on this browser?", { name }), t("Forget"), warning))
      dropToken(token);
  };
  const about = facts(
    t("Games: {number}", { number: games }),
    games_in_play && t("In play: {number}", { number: games_in_play }),
  );
  return h(
    "li",
    {},
    h("span", { class: "name" }, nameOf(player), h("small", { class: "note" }, about)),
    button(t("Switch back"), () => become({ token }), { "aria-label": t("Switch back to {name}", { name }) }),
    button(t("Forget"), forget, { class: "quiet", "aria-label": t("Forget {name}", { name }) }),
  );
}
