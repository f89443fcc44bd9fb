// A face for each player, drawn on a 32 x 32 grid from the end of their id.

import { svg } from "./dom.js";

const GROUNDS = "e4572e f29e1f e8c547 8cb83c 2fa874 2aa9b5 2f8fdc 5c63d8 9b72dd d963b0 df5a63 7d8a96".split(
  " ",
);
const HEADS = "fff4dc ffd9a8 e9b384 b9805a d9f0d0 d5e8ff".split(" ");
const HATS = [
  "M8 12 6 3l5.5 4L16 1.5 20.5 7 26 3l-2 9z",
  "M7 13a9 8 0 0 1 18 0h5v2H7z",
  "M10 11V3h12v8h4v2.5H6V11z",
  "M7 14 5 3l8 6h6l8-6-2 11-9-4z",
  "M9 12 16 0l7 12z",
  "M16 8 9 3.5v9zl7-4.5v9z",
  "M5.5 20C3 4 29 4 26.5 20 24 13 20 14 17 10 14 14 8 13 5.5 20z",
  "M13 11V5h-3l6-5 6 5h-3v6z",
];
const TINTS = "1b2621 b3202c 1d3e73 5a3a22".split(" ");
const EYES = [
  "M12 17v1.5m8-1.5v1.5",
  "M10.3 18.5q1.7-2.6 3.4 0m4.6 0q1.7-2.6 3.4 0",
  "M12 17v1.5m6.5-.5h3.5",
  "M9 16.5h14m-13 0q2 5 4 0m4 0q2 5 4 0",
];
const MOUTHS = ["M12 22.5q4 4 8 0", "M13.5 23.5h5", "M12.5 22.5h7q-3.5 5-7 0z", "M13 24q4 1 6.5-2"];

/** @param {{id: string, bot: boolean}} player */
export function face({ id, bot }) {
  let rest = Number.parseInt(id.slice(-6), 16) || 0;
  const pick = (/** @type {string[]} */ options) => {
    const chosen = options[rest % options.length];
    rest = Math.floor(rest / options.length);
    return chosen;
  };
  const [ground, hat, head, tint, eyes, mouth] = [GROUNDS, HATS, HEADS, TINTS, EYES, MOUTHS].map(pick);
  return svg(
    "svg",
    { class: "face", viewBox: "0 0 32 32", "aria-hidden": "true" },
    svg("path", { d: "M0 0h32v32H0z", fill: `#${ground}` }),
    svg("rect", {
      x: 6.5,
      y: 9.5,
      width: 19,
      height: 19,
      rx: bot ? 3 : 9.5,
      fill: bot ? "#dfe5ea" : `#${head}`,
    }),
    svg("path", { d: bot ? "M15 10V7a2.2 2.2 0 1 1 2 0v3z" : hat, fill: `#${tint}` }),
    svg("path", {
      d: eyes + mouth,
      fill: "none",
      stroke: "#1b2621",
      "stroke-width": 1.8,
      "stroke-linecap": "round",
    }),
  );
}
