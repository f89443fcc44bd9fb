// Figures over time, as a chart.

import { h, svg } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, BELOW, TOP] = [420, 150, 46, 24, 10];

/** A chart runs left to right in every language, and its words must not. @param {string} text */
const isolated = (text) => `\u2068${text}\u2069`;

/**
 * The points are evenly spaced, and a null is passed over.
 * @param {string} summary for a screen reader, and as the caption of a single line
 * @param {{name?: string, values: (number | null)[]}[]} lines @param {string[]} moments a label for each point
 * @param {{step?: number, fromZero?: boolean, format?: (value: number) => string}} axis
 */
export function trendChart(summary, lines, moments, { step = 2, fromZero = true, format = String } = {}) {
  const all = lines.flatMap(({ values }) => values).filter((value) => value !== null);
  const low = fromZero ? 0 : Math.floor((Math.min(...all) - 1) / step) * step;
  const high = Math.max(Math.ceil(Math.max(...all) / step) * step, low + step);
  const last = moments.length - 1;
  const x = (/** @type {number} */ index) => LEFT + (index / (last || 1)) * (WIDTH - LEFT - 10);
  const y = (/** @type {number} */ value) =>
    HEIGHT - BELOW - ((value - low) / (high - low)) * (HEIGHT - BELOW - TOP);
  const grid = [low, (low + high) / 2, high].flatMap((value) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(value)}H${WIDTH - 10}` }),
    svg("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, format(value)),
  ]);
  const drawn = lines.map(({ values }, number) => {
    const points = values.flatMap((value, index) => (value === null ? [] : [{ value, index }]));
    const dots = points.map(({ value, index }) =>
      svg(
        "circle",
        { cx: x(index), cy: y(value), r: points.length > 40 ? 1.5 : 3 },
        svg("title", {}, `${moments[index]}: ${format(value)}`),
      ),
    );
    const path = points.map(({ value, index }) => `${x(index)} ${y(value)}`).join("L");
    return svg(
      "g",
      { class: `run-${3 - number}` },
      svg("path", { class: "run", d: `M${path || "0 0"}` }),
      ...dots,
    );
  });
  const legend = lines.map(({ name }, number) => h("span", {}, h("i", { class: `run-${3 - number}` }), name));
  return h(
    "figure",
    { class: "chart" },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary },
      ...grid,
      svg("text", { x: LEFT, y: HEIGHT - 6 }, isolated(moments[0])),
      svg(
        "text",
        { x: WIDTH - 10, y: HEIGHT - 6, "text-anchor": "end" },
        last > 0 ? isolated(moments[last]) : "",
      ),
      ...drawn,
    ),
    h("figcaption", {}, ...(lines.length > 1 ? legend : [summary])),
  );
}
