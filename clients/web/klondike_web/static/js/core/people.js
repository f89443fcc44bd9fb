// Players, wherever they appear, and the player's own name.

/** @import {Player} from "protocol" */
import { connection } from "./connection.js";
import { h } from "./dom.js";
import { face } from "./faces.js";
import { signed } from "./format.js";
import { dialog, lineForm } from "./widgets.js";
import { sentences, t } from "./words.js";

/** @param {Player} player @param {{player: Player}[]} among where a namesake may be */
export function nameOf(player, among = []) {
  const hasNamesake = among.some((row) => row.player.id !== player.id && row.player.name === player.name);
  return h(
    "span",
    { class: "name" },
    face(player),
    h("bdi", {}, player.name),
    hasNamesake && shortId(player),
    player.bot && h("small", { class: "badge" }, t("bot")),
    player.signed_in && h("small", { class: "badge signed-in" }, t("signed in")),
  );
}

/** Names are not unique, so the end of the id tells two of a kind apart. @param {Player} player */
export function shortId(player) {
  return h("small", { class: "note short-id", dir: "ltr", translate: "no" }, ` #${player.id.slice(-4)}`);
}

/** @param {Player} player */
export function playerLink(player) {
  return h("a", { class: "player", href: `/profile/${player.id}` }, nameOf(player), shortId(player));
}

/** @param {{player: {id: string}}} row */
export function isOwn({ player }) {
  return player.id === connection.player.id;
}

/** A page of rows, with the player's own if it lies on another.
 * @template {{player: {id: string}}} Row @param {Row[]} rows @param {Row | null | undefined} own */
export function withOwn(rows, own) {
  return own && !rows.some(isOwn) ? [...rows, own] : rows;
}

export function provisionalNote() {
  return h(
    "p",
    { class: "note" },
    t("A rating with a ? is provisional: it rests on fewer than five rivals."),
  );
}

/** @param {number} rating @param {boolean} [isProvisional] */
export function ratingOf(rating, isProvisional) {
  return h("span", {}, rating, isProvisional && h("abbr", { title: t("provisional") }, "?"));
}

/** @param {number | null} [change] */
export function ratingChange(change) {
  const attributes = {
    class: `change ${Number(change) < 0 ? "failed" : "verified"}`,
    title: t("Rating"),
    dir: "ltr",
  };
  return typeof change === "number" && h("small", attributes, ` ${signed(change)}`);
}

/** Whether the leaderboards leave this player out, whatever they play. */
export function isUnlisted() {
  return (
    Boolean(connection.welcome?.features.includes("boards_need_sign_in")) && !connection.player.signed_in
  );
}

/** Whether a game of the player's own counts. @param {{ranked?: boolean | null, ranked_note?: string | null}} terms */
export function ownRankedNote({ ranked, ranked_note }) {
  return sentences(ranked_note, ranked && isUnlisted() && t("Sign in to be listed."));
}

/** A line for others to read or, if it would not be taken, the reason why there is none.
 * @param {Parameters<typeof lineForm>} form */
export function speechForm(...form) {
  return connection.gag ? h("p", { class: "note silenced" }, connection.gag) : lineForm(...form);
}

/** For a new guest who is about to write where strangers are. */
export function newcomerNote() {
  const words = t("You are new here. Strangers will see what you write once you have played a game through.");
  return Boolean(connection.rights.newcomer) && !connection.gag && h("p", { class: "note" }, words);
}

/** A line for a name, which only a silence closes. @param {Parameters<typeof lineForm>} form */
export function namingForm(...form) {
  return connection.silence ? h("p", { class: "note silenced" }, connection.silence) : lineForm(...form);
}

/** @param {string} name */
export async function rename(name) {
  await connection.ask("rename", { name });
}

/** Whether the player has chosen a name, in place of the one that the server gives a guest. */
export function hasName() {
  return !connection.player.unnamed;
}

/** Ask for a name, once. Dismissing the question plays on as a guest. */
export async function ensureName() {
  await connection.reach();
  if (hasName() || connection.silence) return;
  const submit = async (/** @type {string} */ name) => {
    await rename(name);
    asked.close();
  };
  const asked = dialog(
    t("What should we call you?"),
    lineForm(t("Your name"), t("Continue"), submit, { maxlength: 40, autocomplete: "nickname" }),
    h("a", { class: "note", href: "/recover" }, t("Played before? Get your player back")),
  );
  await new Promise((resolve) => asked.addEventListener("close", resolve));
}
