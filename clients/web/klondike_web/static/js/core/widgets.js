// The controls that several screens share. A drawing may keep an older element in place of each (see draw.js).

/** @import {Child, Attributes} from "./dom.js" */
import { Abandoned, connection } from "./connection.js";
import { h } from "./dom.js";
import { clock, span } from "./format.js";
import { inPlainWords, toast } from "./notices.js";
import { toSitePath } from "./site.js";
import { t } from "./words.js";

const DAY_MS = 86_400_000;

/** @param {string} title @param {...Child} content */
export function panel(title, ...content) {
  return h("section", { class: "panel", "data-key": title }, title !== "" && h("h2", {}, title), ...content);
}

/** @param {...Child} content */
export function note(...content) {
  return h("p", { class: "note" }, ...content);
}

/** @param {...Child} content */
export function row(...content) {
  return h("div", { class: "row" }, ...content);
}

/**
 * A button whose failure is shown to the player, and which cannot be pressed twice at once. One that is `disabled`
 * can still hold the focus, so that a keyboard does not lose its place.
 * @param {Child | Child[]} label @param {() => unknown} action @param {Attributes} attributes
 */
export function button(label, action, { disabled, ...attributes } = {}) {
  const onclick = (/** @type {Event} */ { currentTarget }) =>
    void (disabled || whileBusy(currentTarget, action));
  const own = {
    type: "button",
    "data-key": String(label),
    "aria-disabled": Boolean(disabled) && "true",
    onclick,
  };
  return h("button", { ...own, ...attributes }, ...[label].flat());
}

/** @param {EventTarget | null} target @param {() => unknown} action @returns {Promise<boolean>} */
async function whileBusy(target, action) {
  const element = /** @type {Element} */ (target);
  if (element.getAttribute("aria-busy") === "true") return true;
  element.setAttribute("aria-busy", "true");
  const isDone = await attempt(action);
  element.removeAttribute("aria-busy");
  return isDone;
}

/** Tell the player if it fails. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
    return true;
  } catch (error) {
    if (!(error instanceof Abandoned)) toast(inPlainWords(error));
    return false;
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
  const onchange = async (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    target.removeAttribute("aria-busy"); // a newer choice is never a double press
    if (!(await whileBusy(target, () => choose(all[target.selectedIndex][0]))))
      target.selectedIndex = all.findIndex(([each]) => each === value);
  };
  const items = all.map(([each, text]) => h("option", { selected: each === value }, text));
  return h(
    "label",
    { class: "field", "data-key": label },
    h("span", {}, label),
    h("select", { disabled, onchange }, ...items),
  );
}

/** @param {string} label @param {boolean} value @param {(value: boolean) => unknown} choose */
export function toggle(label, value, choose, disabled = false) {
  const onchange = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    target.removeAttribute("aria-busy");
    if (!(await whileBusy(target, () => choose(target.checked)))) target.checked = value;
  };
  const control = h("input", { type: "checkbox", checked: value, disabled, onchange });
  return h("label", { class: "toggle", "data-key": label }, control, label);
}

/**
 * One line of text and its button. The text comes back if `submit` fails or gives false.
 * @param {string} label @param {string} verb @param {(text: string) => unknown} submit @param {Attributes} attributes
 */
export function lineForm(label, verb, submit, attributes = {}) {
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    const input = /** @type {HTMLInputElement} */ (form.elements[0]);
    const [text, keepsText] = [input.value, attributes.value !== undefined];
    if (keepsText || text === "") {
      // Left as it was drawn, the field follows a change that is made elsewhere.
      const saveOnce = async () => {
        await submit(text.trim());
        if (input.value !== text) return;
        input.defaultValue = text;
        form.reset();
      };
      return whileBusy(form, saveOnce);
    }
    input.value = "";
    let isTaken = false;
    await attempt(async () => {
      form.setAttribute("aria-busy", "true");
      isTaken = (await submit(text.trim())) !== false;
    });
    form.removeAttribute("aria-busy");
    if (!isTaken) input.value = `${text} ${input.value}`.trim();
  };
  const own = { type: "text", required: true, "aria-label": label, placeholder: label, autocomplete: "off" };
  const input = h("input", { ...own, ...attributes });
  return h("form", { class: "line-form", "data-key": label, onsubmit }, input, h("button", {}, verb));
}

/** Links that each change one part of the address.
 * @param {string} name @param {string} label @param {Record<string, string>} options @param {string} current */
export function tabs(name, label, options, current) {
  const links = Object.entries(options).map(([value, text]) => {
    const query = new URLSearchParams(location.search);
    query.set(name, value);
    if (name === "board") query.delete("date");
    return h("a", { href: `${toSitePath()}?${query}`, "aria-current": value === current && "true" }, text);
  });
  return h("nav", { class: "tabs", "data-key": name, "aria-label": label }, ...links);
}

/** @param {Child[]} headings @param {{cells: Child[], own?: boolean, key?: string}[]} rows */
export function dataTable(headings, rows) {
  const head = h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  const body = rows.map(({ cells, own, key }) =>
    h("tr", { class: own && "own", "data-key": key }, ...cells.map((cell) => h("td", {}, cell))),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, ...body));
}

/** @param {number} offset @param {number} size @param {number} total @param {(offset: number) => unknown} turnTo */
export function pager(offset, size, total, turnTo) {
  return (
    total > size &&
    h(
      "div",
      { class: "row", "data-key": "pager" },
      button(t("Previous"), () => turnTo(offset - size), { disabled: offset === 0 }),
      button(t("Next"), () => turnTo(offset + size), { disabled: offset + size >= total }),
    )
  );
}

/** @param {...([string, Child] | false)} figures */
export function stats(...figures) {
  const items = figures.map((each) => each && h("div", {}, h("dt", {}, each[0]), h("dd", {}, each[1])));
  return h("dl", { class: "stats" }, ...items);
}

/** The time left until an instant, which keeps itself current. @param {number} instant */
export function countdown(instant) {
  return h("strong", { role: "timer", "data-until": instant }, timeLeft(instant));
}

/** @param {number} instant */
function timeLeft(instant) {
  const left = instant - connection.now();
  return left > 2 * DAY_MS ? span(Math.round(left / DAY_MS) * 86_400) : clock(left);
}

setInterval(() => {
  for (const timer of document.querySelectorAll("[data-until]"))
    timer.textContent = timeLeft(Number(timer.getAttribute("data-until")));
}, 500);

/** Show a dialog until `close` is called or it is dismissed. @param {string} title @param {...Child} content */
export function dialog(title, ...content) {
  const element = h("dialog", { "aria-label": title }, h("h2", {}, h("bdi", {}, title)), ...content);
  (document.querySelector(".screen") ?? document.body).append(element);
  element.addEventListener("close", () => element.remove());
  element.showModal();
  return element;
}

/** A button that closes the dialog that it is in. @param {string} label @param {Attributes} attributes */
export function closeButton(label = t("Close"), attributes = {}) {
  const onclick = (/** @type {{target: Element}} */ { target }) => target.closest("dialog")?.close();
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** @param {string} question @param {string} verb @param {...Child} details @returns {Promise<boolean>} */
export function confirmed(question, verb, ...details) {
  const paragraphs = details.map((each) => (typeof each === "string" ? h("p", {}, each) : each));
  const yes = button(verb, () => asked.close("yes"), { class: "primary" });
  const asked = dialog(question, ...paragraphs, row(closeButton(t("Cancel")), yes));
  return new Promise((resolve) =>
    asked.addEventListener("close", () => resolve(asked.returnValue === "yes")),
  );
}
