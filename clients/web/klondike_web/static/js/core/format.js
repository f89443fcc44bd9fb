/** @import {Rules, Standing} from "protocol" */

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @param {number} ms */
export function clock(ms) {
  const seconds = Math.floor(Math.max(ms, 0) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** @param {number} ms */
export function raceTime(ms) {
  return `${clock(ms)}.${Math.floor((ms % 1000) / 100)}`;
}

/** @param {number} place */
export function ordinal(place) {
  return place + ((Math.floor(place / 10) % 10 !== 1 && ["", "st", "nd", "rd"][place % 10]) || "th");
}

/** @param {string} card */
export function cardName(card) {
  return `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;
}

/** Write the cards in a sentence as people read them: `TH` becomes `10♥`. @param {string} text */
export function withSuits(text) {
  return text
    .replace(
      /\b([A2-9TJQK][CDHS]) (?:t([1-7])|f)\b/g,
      (_, card, column) => `${card} to ${column ? `column ${column}` : "its foundation"}`,
    )
    .replace(
      /\b([A2-9TJQK])([CDHS])\b/g,
      (_, rank, suit) => `${rank === "T" ? 10 : rank}${"♣♦♥♠"["CDHS".indexOf(suit)]}\ufe0e`,
    );
}

/** @param {{time_ms: number | null, foundation: number}} result */
export function outcome(result) {
  return result.time_ms === null ? `${result.foundation}/52` : raceTime(result.time_ms);
}

/** How far along a game is, from 0 to 1. Turning cards over counts, as it is most of the early game.
 * @param {{foundation: number, face_down: number}} game */
export function progress(game) {
  return (game.foundation + 21 - game.face_down) / 73;
}

/** Read a draw from an address or a message, as a request must name it. @param {string | number | null} value */
export function asDraw(value) {
  return String(value) === "3" ? 3 : 1;
}

/** @param {Rules} rules */
export function rulesText(rules) {
  const passes = rules.passes && `${rules.passes} pass${rules.passes > 1 ? "es" : ""}`;
  return [`Draw ${rules.draw}`, passes, rules.scoring === "vegas" && "Vegas", !rules.undo && "no undo"]
    .filter(Boolean)
    .join(" · ");
}

/** @param {string} date as the server writes it */
export function longDate(date) {
  return new Date(`${date}T12:00Z`).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}

/** @param {number} instant */
export function shortDate(instant) {
  return new Date(instant).toLocaleDateString(undefined, { day: "numeric", month: "short", year: "numeric" });
}

/** @param {number} change */
export function signed(change) {
  return `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
}

/** @param {number} instant */
export function dateAndTime(instant) {
  return new Date(instant).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** Read a date from an address; null unless it is one. @param {string | null} text */
export function asDate(text) {
  const day = new Date(`${text}T12:00Z`);
  return text?.startsWith("2") && day.toJSON()?.startsWith(`${text}T`) ? text : null;
}

/** @param {string} date as the server writes it */
export function dayBefore(date) {
  return new Date(Date.parse(`${date}T12:00Z`) - 86_400_000).toJSON().slice(0, 10);
}

/** Read a room's code, or any link to it, however it was pasted. The Python client does the same. @param {string} text */
export function roomCodeIn(text) {
  const plain = text.normalize("NFKC");
  const code = plain.match(/\/r\/([^/?#\s]*)/)?.[1] ?? plain;
  return code.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
}

/** @param {number} others */
export function inLineWith(others) {
  return others ? ` The server is shared with ${counted(others, "other")} just now.` : "";
}

/** Why a game ended without a win, if it did. @param {Standing} row */
export function endingOf({ status, cut_short, player, moves }) {
  if (status !== "timed_out") return status === "resigned" && "resigned";
  if (player.id.includes("-")) return "unfinished"; // a race waits for no computer or ghost
  return cut_short ? "ended by the host" : moves ? "out of time" : "made no move in time";
}

/** @param {number} number @param {string} thing */
export function counted(number, thing) {
  return `${number} ${thing}${number === 1 ? "" : "s"}`;
}

/** Who is furthest along, if one runner is. @template {{foundation: number, face_down: number, status: string}} Row @param {Row[]} standings */
export function leaderOf(standings) {
  const inIt = standings.filter(({ status }) => status === "playing" || status === "won");
  const [first, second] = inIt.toSorted((one, other) => progress(other) - progress(one));
  return second && (first.status === "won" || progress(first) > progress(second)) ? first : null;
}

/** An instant in the reader's own zone, which it names. @param {number} instant */
export function localTime(instant) {
  const isThisYear = new Date(instant).getFullYear() === new Date().getFullYear();
  return new Date(instant).toLocaleString(undefined, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: isThisYear ? undefined : "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

/** @param {number} seconds */
export function span(seconds) {
  const units = /** @type {const} */ ([
    [604_800, "week"],
    [86_400, "day"],
    [3600, "hour"],
    [60, "minute"],
  ]);
  const [size, unit] = units.find(([size]) => seconds % size === 0) ?? [1, "second"];
  return counted(seconds / size, unit);
}
