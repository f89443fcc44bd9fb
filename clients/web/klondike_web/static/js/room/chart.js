/** @import {Replay, Standing} from "protocol" */
import { h, svg } from "../core/dom.js";
import { clock, progress } from "../core/format.js";
import { nameOf } from "../core/widgets.js";
import { counts, unfold } from "../game/piles.js";

export const MOST_LINES = 8;
const [WIDTH, HEIGHT, LEFT, BELOW, TOP] = [420, 220, 42, 24, 10];

/** @param {Replay} replay @returns {number[][]} its progress over time, as [ms, share] */
export function pointsOf(replay) {
  return unfold(replay).states.map((state, index) => [
    replay.moves[index - 1]?.at_ms ?? 0,
    progress(counts(state)),
  ]);
}

/** @param {{row: Standing, points: number[][]}[]} runs */
export function progressChart(runs) {
  const end = Math.max(1000, ...runs.flatMap(({ points }) => points.map(([ms]) => ms)));
  const x = (/** @type {number} */ ms) => LEFT + (ms / end) * (WIDTH - LEFT - 18);
  const y = (/** @type {number} */ share) => HEIGHT - BELOW - share * (HEIGHT - BELOW - TOP);
  const grid = [0, 0.5, 1].flatMap((share) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(share)}H${x(end)}` }),
    svg("text", { x: LEFT - 6, y: y(share) + 4, "text-anchor": "end" }, `${share * 100}%`),
    svg("text", { x: x(share * end), y: HEIGHT - 6, "text-anchor": "middle" }, clock(share * end)),
  ]);
  const lines = runs.map(({ points }, index) => {
    const [lastMs, lastShare] = points[points.length - 1];
    const d = `M${x(0)} ${y(0)}${points.map(([ms, share]) => `H${x(ms)}V${y(share)}`).join("")}`;
    return svg(
      "g",
      { class: `run-${index}` },
      svg("path", { class: "run", d }),
      svg("circle", { cx: x(lastMs), cy: y(lastShare), r: 4 }),
    );
  });
  const label = "Each player’s cards turned over and sent up, over time";
  return h(
    "figure",
    { class: "chart" },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      ...grid,
      ...lines.reverse(),
    ),
    h(
      "figcaption",
      {},
      ...runs.map(({ row }, index) => h("span", {}, h("i", { class: `run-${index}` }), nameOf(row.player))),
    ),
  );
}
