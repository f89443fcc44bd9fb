// Drawing a screen again. What is still wanted stays the same element, so a half-typed line, the focus, a
// scrolled list and a button under a finger all survive. A handler must therefore find its element through its event.

/** @import {Child} from "./dom.js" */
import { h, present } from "./dom.js";

const HANDLERS = /** @type {const} */ (["onclick", "onchange", "onsubmit"]);
/** The player, or a request under way, decides these. */
const NOT_DRAWN = ["open", "aria-busy"];

/** @type {WeakMap<Node, Element>} */
const standsFor = new WeakMap();
const kept = new WeakSet();

/** Make an element's children like these. Siblings are told apart by `data-key`.
 * @param {Element} parent @param {...Child} children */
export function draw(parent, ...children) {
  const focused = document.activeElement;
  patchChildren(
    parent,
    present(children).map((child) => (typeof child === "string" ? new Text(child) : child)),
  );
  // An element loses the focus when it is moved.
  if (focused instanceof HTMLElement && focused.isConnected && document.activeElement === document.body)
    focused.focus({ preventScroll: true });
}

/** A place in a drawing for an element that looks after itself. @param {Element} element */
export function keep(element) {
  const place = h("template");
  standsFor.set(place, element);
  kept.add(element);
  return place;
}

/** @param {Element} parent @param {Node[]} wanted */
function patchChildren(parent, wanted) {
  const spare = [...parent.childNodes].filter((node) => node.nodeName !== "DIALOG");
  const nodes = wanted.map((fresh) => {
    const own = standsFor.get(fresh);
    const index = own ? spare.indexOf(own) : spare.findIndex((old) => isSameKind(old, fresh));
    const old = index < 0 ? null : spare.splice(index, 1)[0];
    return own ?? (old ? patch(old, fresh) : withKept(fresh));
  });
  for (const node of spare) if (node.parentNode === parent) node.remove();
  for (const [index, node] of nodes.entries())
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
}

/** @param {Node} old @param {Node} fresh */
function isSameKind(old, fresh) {
  if (old.nodeName !== fresh.nodeName || kept.has(old)) return false;
  if (!(old instanceof Element && fresh instanceof Element)) return true;
  const name = old.hasAttribute("data-key") || fresh.hasAttribute("data-key") ? "data-key" : "class";
  return old.getAttribute(name) === fresh.getAttribute(name);
}

/** @param {Node} fresh */
function withKept(fresh) {
  for (const place of fresh instanceof Element ? fresh.querySelectorAll("template") : [])
    place.replaceWith(standsFor.get(place) ?? "");
  return fresh;
}

/** @param {Node} old @param {Node} fresh */
function patch(old, fresh) {
  if (old instanceof SVGElement && old.isEqualNode(fresh)) return old;
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  const { checked, selectedIndex } = /** @type {HTMLInputElement & HTMLSelectElement} */ (fresh);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name) || NOT_DRAWN.includes(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style") Object.assign(old, { style: value });
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Object.assign(old, { [name]: /** @type {HTMLElement} */ (fresh)[name] });
  patchChildren(old, [...fresh.childNodes]);
  if (old.getAttribute("aria-busy") === "true") return old;
  if (old instanceof HTMLInputElement) old.checked = checked;
  if (old instanceof HTMLSelectElement && old.selectedIndex !== selectedIndex)
    old.selectedIndex = selectedIndex;
  return old;
}
