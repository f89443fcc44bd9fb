/** @import {Player, Replay, Standing} from "protocol" */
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
  const lines = runs.map(({ row, points }) => ({
    player: row.player,
    // Progress comes in steps, so each is reached along the last one's height.
    points: points.flatMap(([ms, share], index) => [
      [ms, points[index - 1]?.[1] ?? 0],
      [ms, share],
    ]),
  }));
  const axes = { end: [end, 1], xLabel: clock, yLabel: (/** @type {number} */ share) => `${share * 100}%` };
  return lineChart("Each player’s cards turned over and sent up, over time", lines, axes);
}

/**
 * @param {string} label @param {{player: Player, points: number[][]}[]} lines
 * @param {{end: number[], xLabel: (value: number) => string, yLabel: (value: number) => string}} axes
 */
export function lineChart(label, lines, { end, xLabel, yLabel }) {
  const x = (/** @type {number} */ value) => LEFT + (value / end[0]) * (WIDTH - LEFT - 26);
  const y = (/** @type {number} */ value) => HEIGHT - BELOW - (value / end[1]) * (HEIGHT - BELOW - TOP);
  const grid = [0, 0.5, 1].flatMap((share) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(share * end[1])}H${x(end[0])}` }),
    svg("text", { x: LEFT - 6, y: y(share * end[1]) + 4, "text-anchor": "end" }, yLabel(share * end[1])),
    svg("text", { x: x(share * end[0]), y: HEIGHT - 6, "text-anchor": "middle" }, xLabel(share * end[0])),
  ]);
  const drawn = lines.map(({ points }, index) => {
    const [lastX, lastY] = points[points.length - 1];
    // A line that is the same as another would hide it, so it lies a little lower.
    const twins = lines.slice(0, index).filter((other) => String(other.points) === String(points)).length;
    return svg(
      "g",
      { class: `run-${index}`, transform: `translate(0 ${twins * 3})` },
      svg("path", { class: "run", d: `M${points.map(([across, up]) => `${x(across)} ${y(up)}`).join("L")}` }),
      svg("circle", { cx: x(lastX), cy: y(lastY), r: 4 }),
    );
  });
  return h(
    "figure",
    { class: "chart" },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      ...grid,
      ...drawn.reverse(),
    ),
    h(
      "figcaption",
      {},
      ...lines.map(({ player }, index) => h("span", {}, h("i", { class: `run-${index}` }), nameOf(player))),
    ),
  );
}
