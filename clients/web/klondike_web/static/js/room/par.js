// A revealed deal's par, beside a player's own moves.

/** @import {Par} from "protocol" */
/** @typedef {{seed: string, deck?: string | null, rules: {draw: number, passes: number | null}}} KnownDeal */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { asDraw } from "../core/format.js";
import { inPlainWords } from "../core/notices.js";
import { isOwn } from "../core/people.js";
import { sentences, t } from "../core/words.js";

/** @param {KnownDeal} deal @param {AbortSignal} signal @returns {Promise<Par>} */
export function parOf({ seed, deck, rules: { draw, passes } }, signal) {
  return new Promise((resolve, reject) => {
    const asking = new AbortController();
    signal.addEventListener("abort", () => asking.abort(), { signal: asking.signal });
    const request = /** @type {const} */ ({ ...(deck ? { deck } : { seed }), draw: asDraw(draw), passes });
    let isLatest = false; // until the reply, an event answers some earlier request
    const ask = () => connection.load("par", request).then(() => (isLatest = true), reject);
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
  const element = h("p", { class: "par" }, h("span", { class: "note" }, t("Looking for this deal’s par…")));
  const show = (/** @type {Par} */ { message, line }) => {
    const comparison = line && result?.status === "won" && compared(result, line.length);
    fill(
      element,
      sentences(message, comparison),
      " ",
      line && h("a", { href: parPath(deal) }, t("Show a win")),
    );
  };
  parOf(deal, signal).then(show, (error) => fill(element, h("span", { class: "note" }, inPlainWords(error))));
  return element;
}

/** @param {{player: {id: string}, moves: number}} result @param {number} par */
function compared(result, par) {
  const { moves } = result;
  if (isOwn(result))
    return moves < par ? t("You took {moves}, and beat it!", { moves }) : t("You took {moves}.", { moves });
  return moves < par
    ? t("This game took {moves}, and beat it!", { moves })
    : t("This game took {moves}.", { moves });
}

/** @param {KnownDeal} deal */
export function parPath({ seed, deck, rules: { draw, passes } }) {
  const fields = { ...(deck ? { deck } : { seed }), draw: `${draw}`, ...(passes && { passes: `${passes}` }) };
  return `/par?${new URLSearchParams(fields)}`;
}
