// Making this browser another player. It asks before it leaves a record, and keeps a way back.

/** @import {Profile} from "protocol" */
import { tokenFor } from "../core/calls.js";
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { toast } from "../core/notices.js";
import { preferences } from "../core/preferences.js";
import { go } from "../core/router.js";
import { dropToken, switchToken } from "../core/tokens.js";
import { button, confirmed, hasName, lineForm, nameOf, panel, stats } from "../core/widgets.js";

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
    toast(`This browser is ${name} already.`);
    go("/profile", { replace: true });
    return true;
  }
  const own = await connection.ask("identify", { token: connection.welcome?.token });
  const ways = await connection.ask("devices");
  const hasRecord = Boolean(own.games || own.games_in_play || ways.recovery_key_at || ways.logins.length);
  const records = [
    hasRecord && record("Now", own),
    record(hasRecord ? "After switching" : "", theirs),
    hasRecord &&
      h("p", { class: "note" }, "Nothing is merged or deleted. You can switch back on your profile."),
  ];
  if ((hasRecord || alwaysAsk) && !(await confirmed("Play as another player here?", "Switch", ...records)))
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
    stats({
      Games: games,
      Wins: wins,
      Streak: streak,
      ...(ratings.length > 0 && { Rating: Math.max(...ratings) }),
      ...(Boolean(games_in_play) && { "In play": games_in_play }),
    }),
  );
}

/** The players that this browser has left, and can still be. */
async function otherPlayers() {
  const found = preferences.others.map(async (token) => {
    const profile = await connection.ask("identify", { token }).catch(() => null);
    return profile ? [{ token, profile }] : [];
  });
  return (await Promise.all(found)).flat();
}

/** @param {() => void} redraw */
export async function switchingPanel(redraw) {
  const typing = { autocapitalize: "characters", spellcheck: "false" };
  const others = (await otherPlayers()).map(({ token, profile: { player, games, games_in_play } }) => {
    const forget = async () => {
      const warning = h(
        "p",
        {},
        "Without a recovery key, a sign-in or another device, there is no way back.",
      );
      if (!(await confirmed(`Forget ${player.name} on this browser?`, "Forget", warning))) return;
      dropToken(token);
      redraw();
    };
    return h(
      "li",
      {},
      h(
        "span",
        { class: "name" },
        nameOf(player),
        h(
          "small",
          { class: "note" },
          `Games: ${games}${games_in_play ? `, and ${games_in_play} in play` : ""}`,
        ),
      ),
      button("Switch back", () => become({ token }), { "aria-label": `Switch back to ${player.name}` }),
      button("Forget", forget, { class: "quiet", "aria-label": `Forget ${player.name}` }),
    );
  });
  return panel(
    "Played before?",
    others.length > 0 && h("ul", { class: "people wrapping" }, ...others),
    lineForm("Recovery key", "Use key", (text) => become(secretIn(text, true)), typing),
    lineForm("Code from another device", "Use code", (text) => become(secretIn(text)), {
      ...typing,
      placeholder: "Device code",
    }),
  );
}
