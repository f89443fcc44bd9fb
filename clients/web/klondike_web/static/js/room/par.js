// A revealed deal's par, beside a player's own moves.

/** @import {Par} from "protocol" */
/** @typedef {{seed: string, deck?: string | null, rules: {draw: number, passes: number | null}}} KnownDeal */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { asDraw } from "../core/format.js";

/** @param {KnownDeal} deal @param {AbortSignal} signal @returns {Promise<Par>} */
export function parOf({ seed, deck, rules: { draw, passes } }, signal) {
  return new Promise((resolve, reject) => {
    const asking = new AbortController();
    signal.addEventListener("abort", () => asking.abort(), { signal: asking.signal });
    const request = /** @type {const} */ ({ ...(deck ? { deck } : { seed }), draw: asDraw(draw), passes });
    let isLatest = false; // until the reply, an event answers some earlier request
    const ask = () => connection.ask("par", request).then(() => (isLatest = true), reject);
    const hear = (/** @type {Par} */ par) => {
      if (!isLatest) return;
      asking.abort();
      resolve(par);
    };
    connection.on("par", hear, asking.signal);
    connection.on("welcome", ask, asking.signal); // the answer would have gone to the old connection
    if (!signal.aborted) ask();
  });
}

/**
 * @param {KnownDeal} deal @param {AbortSignal} signal
 * @param {{player: {id: string}, status: string, moves: number} | null | undefined} result
 */
export function parLine(deal, result, signal) {
  const element = h("p", { class: "par" }, h("span", { class: "note" }, "Looking for this deal’s par…"));
  const show = (/** @type {Par} */ { message, line }) => {
    const who = result?.player.id === connection.player.id ? "You" : "This game";
    const taken = line && result?.status === "won" && ` ${who} took ${result.moves}`;
    const comparison = taken && `${taken}${result.moves < line.length ? ", and beat it!" : "."}`;
    fill(element, message, comparison, " ", line && h("a", { href: parPath(deal) }, "Show a win"));
  };
  parOf(deal, signal).then(show, (error) => fill(element, h("span", { class: "note" }, error.message)));
  return element;
}

/** @param {KnownDeal} deal */
export function parPath({ seed, deck, rules: { draw, passes } }) {
  const fields = { ...(deck ? { deck } : { seed }), draw: `${draw}`, ...(passes && { passes: `${passes}` }) };
  return `/par?${new URLSearchParams(fields)}`;
}
