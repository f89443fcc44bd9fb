// Figures, dates and cards as the reader's language writes them, and reading what people paste.

/** @import {Rules, Standing} from "protocol" */
import { locale, plural, t, tIn } from "./words.js";

/** @param {number} ms */
export function clock(ms) {
  const whole = Math.floor(Math.max(ms, 0) / 1000);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/** @param {number} number @param {number} digits */
function decimal(number, digits) {
  return number.toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** @param {number} ms */
export function raceTime(ms) {
  return clock(ms) + decimal(Math.floor((ms % 1000) / 100) / 10, 1).slice(1);
}

/** A small span, finely enough that it is never 0. @param {number} ms */
export function inSeconds(ms) {
  return t("{seconds} s", { seconds: decimal(ms / 1000, ms < 100 ? 3 : 1) }).replace(" ", "\u00a0");
}

/** @param {number} share from 0 to 1 */
export function percent(share) {
  return (Math.floor(share * 100) / 100).toLocaleString(locale, { style: "percent" });
}

/** @param {number} place */
export function ordinal(place) {
  switch (new Intl.PluralRules(locale, { type: "ordinal" }).select(place)) {
    case "one":
      // Translators: a place in a race. These four are Unicode's ordinal forms; most languages use only "other".
      return tIn("ordinal one", "{place}st", { place });
    case "two":
      return tIn("ordinal two", "{place}nd", { place });
    case "few":
      return tIn("ordinal few", "{place}rd", { place });
    default:
      return tIn("ordinal other", "{place}th", { place });
  }
}

/** @param {string} suit */
export function suitName(suit) {
  return { C: t("clubs"), D: t("diamonds"), H: t("hearts"), S: t("spades") }[suit] ?? "";
}

/** @param {string} card */
export function cardName([rank, suit]) {
  const names = { A: t("ace"), T: "10", J: t("jack"), Q: t("queen"), K: t("king") };
  // Translators: a card's name, such as "queen of hearts" or "7 of clubs".
  return t("{rank} of {suit}", {
    rank: names[/** @type {keyof typeof names} */ (rank)] ?? rank,
    suit: suitName(suit),
  });
}

/** Write the cards in a sentence as people read them: `TH` becomes `10♥`. @param {string} text */
export function withSuits(text) {
  return text
    .replace(/\b([A2-9TJQK][CDHS]) (?:t([1-7])|f)\b/g, (_, card, column) =>
      column
        ? t("{card} to column {column}", { card, column: Number(column) })
        : t("{card} to its foundation", { card }),
    )
    .replace(
      /\b([A2-9TJQK])([CDHS])\b/g,
      (_, rank, suit) => `${rank === "T" ? 10 : rank}${"♣♦♥♠"["CDHS".indexOf(suit)]}\ufe0e`,
    );
}

/** @param {string} move in full notation */
export function moveName(move) {
  const names = { draw: tIn("move", "Draw"), undo: t("Undo"), restart: t("Restart"), finish: t("Finish") };
  return names[/** @type {keyof typeof names} */ (move)] ?? withSuits(move);
}

/** @param {{time_ms: number | null, foundation: number, held?: boolean}} result */
export function outcome({ time_ms, foundation, held }) {
  if (held)
    return time_ms === null
      ? t("awaiting review")
      : t("{time}, awaiting review", { time: raceTime(time_ms) });
  return time_ms === null ? `${foundation}/52` : raceTime(time_ms);
}

/** How far along a game is, from 0 to 1. Turning cards over counts, as it is most of the early game.
 * @param {{foundation: number, face_down: number}} game */
export function progress(game) {
  return (game.foundation + 21 - game.face_down) / 73;
}

/** Facts that each stand alone, on one line. @param {...(string | number | false | null | undefined)} each */
export function facts(...each) {
  return each.filter(Boolean).join(" · ");
}

/** @param {number} draw */
export function drawName(draw) {
  // Translators: the kind of game, in which one card or three are turned from the stock at a time.
  return t("Draw {draw}", { draw });
}

/** @param {Rules} rules */
export function rulesText({ draw, passes, scoring, undo }) {
  const limit = passes && plural("{count} pass", "{count} passes", passes);
  return facts(drawName(draw), limit, scoring === "vegas" && t("Vegas"), !undo && t("no undo"));
}

export const countOf = {
  players: (/** @type {number} */ count) => plural("{count} player", "{count} players", count),
  members: (/** @type {number} */ count) => plural("{count} member", "{count} members", count),
  deals: (/** @type {number} */ count) => plural("{count} deal", "{count} deals", count),
  moves: (/** @type {number} */ count) => plural("{count} move", "{count} moves", count),
  points: (/** @type {number} */ count) => plural("{count} point", "{count} points", count),
  shortPoints: (/** @type {number} */ count) => plural("{count} pt", "{count} pt", count),
};

/** @param {string} date as the server writes it @param {Intl.DateTimeFormatOptions} style */
export function longDate(date, style = { dateStyle: "long" }) {
  return new Date(`${date}T12:00Z`).toLocaleDateString(locale, { ...style, timeZone: "UTC" });
}

/** @param {number} instant */
export function shortDate(instant) {
  return new Date(instant).toLocaleDateString(locale, { day: "numeric", month: "short", year: "numeric" });
}

/** @param {number} instant */
export function dateAndTime(instant) {
  return new Date(instant).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

/** An instant in the reader's own zone, which it names. @param {number} instant */
export function localTime(instant) {
  const isThisYear = new Date(instant).getFullYear() === new Date().getFullYear();
  return new Date(instant).toLocaleString(locale, {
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
  return (seconds / size).toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" });
}

/** @param {number} change */
export function signed(change) {
  return `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
}

/** @param {number} others */
export function inLineWith(others) {
  return (
    others > 0 &&
    plural(
      "The server is shared with {count} other just now.",
      "The server is shared with {count} others just now.",
      others,
    )
  );
}

/** Why a game ended without a win, if it did. @param {Standing} row */
export function endingOf({ status, cut_short, moves }) {
  if (status !== "timed_out") return status === "resigned" && t("resigned");
  return cut_short ? t("ended by the host") : moves ? t("out of time") : t("made no move in time");
}

/** Read a draw from an address or a message, as a request must name it. @param {string | number | null} value */
export function asDraw(value) {
  return String(value) === "3" ? 3 : 1;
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
