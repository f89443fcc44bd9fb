// Elements are built, never parsed, so a player's text can only ever be text.

import { toHostPath } from "./site.js";

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (name === "style")
      Object.assign(element, { style: value }); // the page's policy forbids the attribute
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : placed(name, String(value)));
  }
  element.append(...present(children));
  return element;
}

/** Links and images are written from the site's root, wherever that is. @param {string} name @param {string} value */
function placed(name, value) {
  return (name === "href" || name === "src") && value.startsWith("/") ? toHostPath(value) : value;
}

/** @param {Child[]} children */
export function present(children) {
  return children.flatMap((child) =>
    child === false || child == null ? [] : [child instanceof Node ? child : String(child)],
  );
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {...Child} children */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replace an element's children. @param {HTMLElement} parent @param {...Child} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...present(children));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} ms @param {AbortSignal} signal @param {() => void} work */
export function every(ms, signal, work) {
  const timer = setInterval(work, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
  work();
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** @param {string} name @param {Blob} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
