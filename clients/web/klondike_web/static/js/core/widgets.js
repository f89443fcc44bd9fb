// The parts that several screens share.

/** @import {Child, Attributes} from "./dom.js" */
/** @import {Player} from "protocol" */
import { connection } from "./connection.js";
import { fill, h } from "./dom.js";
import { signed } from "./format.js";
import { inPlainWords, toast } from "./notices.js";
import { toSitePath } from "./site.js";

const PAGES = {
  "/daily": "Daily",
  "/leaderboards": "Leaders",
  "/clubs": "Clubs",
  "/profile": "Profile",
  "/help": "Help",
};

/** @param {string} title @param {...Child} content */
export function page(title, ...content) {
  document.title = title ? `${title} · Klondike Race` : "Klondike Race";
  const links = Object.entries(PAGES).map(([href, label]) =>
    h("a", { href, "aria-current": toSitePath() === href && "page" }, label),
  );
  const brand = h(
    "a",
    { class: "brand", href: "/", "aria-label": "Klondike Race home" },
    logo(),
    h("span", {}, "Klondike Race"),
  );
  return [
    h("header", { class: "masthead" }, brand, h("nav", { "aria-label": "Pages" }, ...links)),
    h("main", { class: "page" }, title !== "" && h("h1", {}, title), ...content),
  ];
}

export function bugsLink() {
  const href = connection.welcome?.bugs_url;
  return href && h("a", { href, target: "_blank", rel: "noreferrer" }, "Report a bug");
}

export function logo() {
  return h("img", { src: "/static/icon.svg", alt: "", width: 32, height: 32 });
}

/** @param {string} message @param {...Child} more */
export function problemPage(message, ...more) {
  const home = h("a", { class: "button", href: "/" }, "Home");
  return page("That did not work", panel("", h("p", {}, message), h("div", { class: "row" }, ...more, home)));
}

/** @param {string} title @param {...Child} content */
export function panel(title, ...content) {
  return h("section", { class: "panel" }, title !== "" && h("h2", {}, title), ...content);
}

/**
 * A button whose failure is shown to the player, and which cannot be pressed twice at once.
 * @param {Child} label @param {() => unknown} action @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", "data-key": String(label), ...attributes }, label);
  element.addEventListener("click", async () => {
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    await attempt(action);
    element.ariaBusy = "false";
  });
  return element;
}

/** @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    toast(inPlainWords(error));
  }
}

/**
 * @template {string | number | null} T
 * @param {string} label @param {[T, string][]} options @param {T} value
 * @param {(value: T) => unknown} choose @param {boolean} disabled
 */
export function select(label, options, value, choose, disabled = false) {
  const all = options.some(([known]) => known === value)
    ? options
    : [...options, /** @type {[T, string]} */ ([value, String(value)])];
  const control = h(
    "select",
    { disabled, "data-key": label },
    ...all.map(([each, text]) => h("option", { selected: each === value }, text)),
  );
  control.addEventListener("change", () => attempt(() => choose(all[control.selectedIndex][0])));
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @param {string} label @param {boolean} value @param {(value: boolean) => unknown} choose */
export function toggle(label, value, choose, disabled = false) {
  const control = h("input", { type: "checkbox", checked: value, disabled, "data-key": label });
  control.addEventListener("change", () => attempt(() => choose(control.checked)));
  return h("label", { class: "toggle" }, control, label);
}

/**
 * One line of text and its button. The text comes back if `submit` fails or gives false.
 * @param {string} label @param {string} verb @param {(text: string) => unknown} submit @param {Attributes} attributes
 */
export function lineForm(label, verb, submit, attributes = {}) {
  const input = h("input", {
    type: "text",
    required: true,
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    ...attributes,
  });
  const form = h("form", { class: "line-form" }, input, h("button", {}, verb));
  let inHand = 0;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [text, keepsText] = [input.value, Boolean(attributes.value)];
    if (inHand > 0 && (keepsText || text === "")) return; // a double tap
    if (!keepsText) input.value = "";
    attempt(async () => {
      inHand++;
      try {
        if ((await submit(text.trim())) === false) input.value ||= text;
      } catch (error) {
        if (!keepsText) input.value = `${text} ${input.value}`.trim();
        throw error;
      } finally {
        inHand--;
      }
    });
  });
  return form;
}

/** Links that each change one part of the address. @param {string} name @param {Record<string, string>} options @param {string} current */
export function tabs(name, options, current) {
  const links = Object.entries(options).map(([value, label]) => {
    const query = new URLSearchParams(location.search);
    query.set(name, value);
    query.delete("offset");
    if (name === "board") query.delete("date");
    return h("a", { href: `${toSitePath()}?${query}`, "aria-current": value === current && "true" }, label);
  });
  return h("nav", { class: "tabs", "aria-label": `Choose the ${name}` }, ...links);
}

/** @param {string[]} headings @param {{cells: Child[], own?: boolean}[]} rows */
export function dataTable(headings, rows) {
  const head = h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  const body = rows.map(({ cells, own }) =>
    h("tr", { class: own && "own" }, ...cells.map((cell) => h("td", {}, cell))),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, ...body));
}

/**
 * A list that is read a page at a time. `load` gives a page's content and the whole list's length.
 * @param {number} size @param {(offset: number) => Promise<[Child[], number]>} load
 */
export function paged(size, load, offset = 0) {
  const element = h("div", { class: "paged" });
  /** @param {number} at past the end, the last page is shown @returns {Promise<void>} */
  async function show(at = offset) {
    const [content, total] = await load(at);
    if (at > 0 && at >= total) return show(Math.max(Math.ceil(total / size) - 1, 0) * size);
    offset = at;
    fill(element, ...content, pager(offset, size, total, show));
  }
  /** Draw it anew only if it reads otherwise, so that no link goes from under a finger. */
  async function refresh() {
    const at = offset;
    const [content, total] = await load(at);
    const fresh = h("div", {}, ...content, pager(at, size, total, show));
    if (at === offset && fresh.textContent !== element.textContent)
      element.replaceChildren(...fresh.childNodes);
  }
  attempt(() => show());
  return { element, show, refresh };
}

/** @param {number} offset @param {number} size @param {number} total @param {(offset: number) => unknown} turnTo */
export function pager(offset, size, total, turnTo) {
  return (
    total > size &&
    h(
      "div",
      { class: "row" },
      button("Previous", () => turnTo(offset - size), { disabled: offset === 0 }),
      button("Next", () => turnTo(offset + size), { disabled: offset + size >= total }),
    )
  );
}

/** @param {Record<string, Child>} figures */
export function stats(figures) {
  const items = Object.entries(figures).map(([name, value]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, value)),
  );
  return h("dl", { class: "stats" }, ...items);
}

/** @param {Player} player */
export function nameOf(player) {
  return h(
    "span",
    { class: "name" },
    h("bdi", {}, player.name),
    player.bot && h("small", { class: "badge" }, "bot"),
    player.signed_in && h("small", { class: "badge signed-in" }, "signed in"),
  );
}

/** Names are not unique, so the end of the id tells two of a kind apart. @param {Player} player */
export function shortId(player) {
  return h("small", { class: "note" }, ` #${player.id.slice(-4)}`);
}

/** @param {Player} player */
export function playerLink(player) {
  return h("a", { href: `/profile/${player.id}` }, nameOf(player), shortId(player));
}

export const PROVISIONAL = "A rating with a ? is provisional: it rests on fewer than five rivals.";

/** @param {number} rating @param {boolean} [isProvisional] */
export function ratingOf(rating, isProvisional) {
  return h("span", {}, rating, isProvisional && h("abbr", { title: "provisional" }, "?"));
}

/** @param {number | null} [change] */
export function ratingChange(change) {
  const attributes = { class: `change ${Number(change) < 0 ? "failed" : "verified"}`, title: "Rating" };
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
  return `${ranked_note}${ranked && isUnlisted() ? " Sign in to be listed." : ""}`;
}

/** Show a dialog until `close` is called or it is dismissed. @param {string} title @param {...Child} content */
export function dialog(title, ...content) {
  return dialogIn(document.querySelector(".screen") ?? document.body, title, ...content);
}

/** It goes when its parent is redrawn. @param {Element} parent @param {string} title @param {...Child} content */
export function dialogIn(parent, title, ...content) {
  const element = h("dialog", { "aria-label": title }, h("h2", {}, title), ...content);
  parent.append(element);
  element.addEventListener("close", () => element.remove());
  element.showModal();
  return element;
}

/** @param {string} question @param {string} verb @param {...Child} details @returns {Promise<boolean>} */
export function confirmed(question, verb, ...details) {
  const answers = [
    button("Cancel", () => asked.close()),
    button(verb, () => asked.close("yes"), { class: "primary" }),
  ];
  const asked = dialog(question, ...details, h("div", { class: "row" }, ...answers));
  return new Promise((resolve) =>
    asked.addEventListener("close", () => resolve(asked.returnValue === "yes")),
  );
}

/** @param {string} name */
export async function rename(name) {
  connection.player = (await connection.ask("rename", { name })).player;
}

/** Whether the player has chosen a name, in place of the one that the server gives a guest. */
export function hasName() {
  return !connection.player.unnamed;
}

/** Ask for a name, once. Dismissing the question plays on as a guest. */
export async function ensureName() {
  await connection.ready();
  if (hasName()) return;
  const submit = async (/** @type {string} */ name) => {
    await rename(name);
    asked.close();
  };
  const asked = dialog(
    "What should we call you?",
    lineForm("Your name", "Continue", submit, { maxlength: 40, autocomplete: "nickname" }),
    h("a", { class: "note", href: "/recover" }, "Played before? Get your player back"),
  );
  await new Promise((resolve) => asked.addEventListener("close", resolve));
}
