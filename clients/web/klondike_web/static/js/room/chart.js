/** @import {Player, Replay, Standing} from "protocol" */
import { connection } from "../core/connection.js";
import { h, svg } from "../core/dom.js";
import { clock, percent, progress } from "../core/format.js";
import { isOwn, nameOf } from "../core/people.js";
import { panel } from "../core/widgets.js";
import { t } from "../core/words.js";
import { counts, unfold } from "../game/piles.js";

export const MOST_LINES = 8;
const [WIDTH, HEIGHT, LEFT, BELOW, TOP] = [420, 220, 42, 24, 10];

/** @param {Replay} replay @returns {number[][]} its progress over time, as [ms, share] */
function pointsOf(replay) {
  return unfold(replay).states.map((state, index) => [
    replay.moves[index - 1]?.at_ms ?? 0,
    progress(counts(state)),
  ]);
}

/** @param {Standing[]} standings @param {boolean} isInRoom */
export function progressPanel(standings, isInRoom) {
  const element = panel(t("Progress"));
  loadRuns(standings, isInRoom).then((runs) => element.append(progressChart(runs)));
  return element;
}

/** People's runs come from their replays, and the others' from the room. @param {Standing[]} standings @param {boolean} isInRoom */
async function loadRuns(standings, isInRoom) {
  const rows = standings.filter(
    (row, index) =>
      row.status !== "waiting" && (index < MOST_LINES - 1 || isOwn(row)) && (isInRoom || row.game),
  );
  const pacers = rows.some((row) => !row.game) ? await connection.load("pacer_runs").catch(() => null) : null;
  const load = async (/** @type {Standing} */ row) => {
    const replay = row.game && (await connection.load("replay", { game: row.game }).catch(() => null));
    const steps = pacers?.runs[row.player.id] ?? [];
    const paced = steps.map(([ms, foundation, face_down]) => [ms, progress({ foundation, face_down })]);
    return { row, points: replay ? pointsOf(replay) : [[0, 0], ...paced] };
  };
  return Promise.all(rows.map(load));
}

/** @param {{row: Standing, points: number[][]}[]} runs */
function progressChart(runs) {
  const end = Math.max(1000, ...runs.flatMap(({ points }) => points.map(([ms]) => ms)));
  const lines = runs.map(({ row, points }) => ({
    player: row.player,
    // Progress comes in steps, so each is reached along the last one's height.
    points: points.flatMap(([ms, share], index) => [
      [ms, points[index - 1]?.[1] ?? 0],
      [ms, share],
    ]),
  }));
  const axes = { end: [end, 1], xLabel: clock, yLabel: percent };
  return lineChart(t("Each player’s cards turned over and sent up, over time"), lines, axes);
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
      ...lines.map(({ player }, index) =>
        h("span", {}, h("i", { class: `run-${index}` }), nameOf(player, lines)),
      ),
    ),
  );
}
