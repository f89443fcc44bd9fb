// The cards, drawn on a 100 x 140 grid.

import { svg } from "../core/dom.js";

/** Each is centred on the origin and 20 units tall. @type {Record<string, string>} */
const SUIT_PATHS = {
  C: "M0-10a4.7 4.7 0 0 1 3.7 7.6A4.7 4.7 0 1 1 1.1 4Q1.4 8 4 10h-8q2.6-2 2.9-6A4.7 4.7 0 1 1-3.7-2.4A4.7 4.7 0 0 1 0-10z",
  D: "M0-10Q3.4-4.4 8 0 3.4 4.4 0 10-3.4 4.4-8 0-3.4-4.4 0-10z",
  H: "M0 9.5C-3 5-9.5 1-9.5-4.2c0-6 8-7.3 9.5-1.3 1.5-6 9.5-4.7 9.5 1.3C9.5 1 3 5 0 9.5z",
  S: "M0-10C3-5.5 9-2.5 9 2.2c0 4.6-6 5.6-8 2Q1.3 8 4 10h-8q2.7-2 3-5.8c-2 3.6-8 2.6-8-2C-9-2.5-3-5.5 0-10z",
};

/** The heights of each rank's pips, from -1 to 1: those in pairs, then those down the middle.
 * @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [-1, 1]],
  3: [[], [-1, 0, 1]],
  4: [[-1, 1], []],
  5: [[-1, 1], [0]],
  6: [[-1, 0, 1], []],
  7: [[-1, 0, 1], [-0.5]],
  8: [
    [-1, 0, 1],
    [-0.5, 0.5],
  ],
  9: [[-1, -0.33, 0.33, 1], [0]],
  T: [
    [-1, -0.33, 0.33, 1],
    [-0.66, 0.66],
  ],
};

/** @type {Record<string, {hair: string, hat: string, hatClass: string}>} */
const COURT = {
  K: {
    hair: "M35 72h30v14q-3 16-15 22-12-6-15-22z",
    hat: "M35 71l-4-19 11 8 8-13 8 13 11-8-4 19z",
    hatClass: "gold",
  },
  Q: {
    hair: "M36 68h28q4 18 9 32H27q5-14 9-32z",
    hat: "M37 70l-3-13 9 5q2-8 7-11 5 3 7 11l9-5-3 13q-13-4-26 0z",
    hatClass: "gold",
  },
  J: {
    hair: "M36 70h28l3 20H33z",
    hat: "M32 73q-2-15 18-16 8 0 13 3 5-10 14-11-1 10-10 16l1 6z",
    hatClass: "",
  },
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size, className = "") {
  return svg("path", {
    d: SUIT_PATHS[suit],
    transform: `translate(${x} ${y}) scale(${size / 20})`,
    class: className,
  });
}

/** @param {string} rank @param {string} suit */
function figure(rank, suit) {
  const { hair, hat, hatClass } = COURT[rank];
  return [
    svg("rect", { x: 12, y: 43, width: 76, height: 89, rx: 6, class: "wash" }),
    svg("path", { d: "M19 132q1-32 31-35 30 3 31 35z" }),
    svg("path", { d: "M33 102l17 10 17-10-5-3-12 7-12-7z", class: "gold" }),
    svg("path", { d: hair, class: "hair" }),
    svg("path", { d: "M39 69h22v12a11 12 0 0 1-22 0z", class: "skin" }),
    svg("path", { d: "M43 78q2 2 4 0m6 0q2 2 4 0m-10 8q3 2 6 0", class: "features" }),
    svg("path", { d: hat, class: hatClass }),
    pip(suit, 50, 122, 13, "paper"),
  ];
}

/** @param {string} rank @param {string} suit */
function body(rank, suit) {
  if (rank in COURT) return figure(rank, suit);
  if (rank === "A") return [pip(suit, 50, 86, 58)];
  const [paired, middle] = PIPS[rank];
  const height = (/** @type {number} */ at) => 85 + at * 35;
  const pips = [
    ...paired.flatMap((at) => [pip(suit, 28, height(at), 20), pip(suit, 72, height(at), 20)]),
    ...middle.map((at) => pip(suit, 50, height(at), 20)),
  ];
  return [svg("g", { class: "when-large" }, ...pips), pip(suit, 50, 90, 58, "when-small")];
}

/** @param {string} card */
export function cardFace([rank, suit]) {
  return svg(
    "svg",
    { viewBox: "0 0 100 140", class: `suit-${suit}`, "aria-hidden": "true", direction: "ltr" },
    svg("g", { class: "index" }, svg("text", { x: 6, y: 36 }, rank === "T" ? "10" : rank)),
    svg("g", { class: "index right" }, pip(suit, 77, 21, 31)),
    ...body(rank, suit),
  );
}

/** The mark on an empty foundation. @param {string} suit */
export function suitMark(suit) {
  return svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, pip(suit, 50, 70, 46));
}

/** The mark on an empty stock. */
export function recycleMark() {
  return svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg("path", { class: "stroke", d: "M70 62a22 22 0 1 0 0 18m3-34v17H56" }),
  );
}
