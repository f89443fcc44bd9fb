/** @import {RatingStep} from "protocol" */
import { h, svg } from "../core/dom.js";
import { counted, shortDate, signed } from "../core/format.js";

const [WIDTH, HEIGHT, LEFT, BELOW, TOP] = [420, 150, 42, 24, 10];

/** A point for each race, evenly spaced, since races come in bursts. @param {number} draw @param {RatingStep[]} steps */
export function ratingChart(draw, steps) {
  const ratings = [steps[0].rating - steps[0].change, ...steps.map(({ rating }) => rating)];
  const low = Math.floor((Math.min(...ratings) - 1) / 50) * 50;
  const high = Math.ceil((Math.max(...ratings) + 1) / 50) * 50;
  const x = (/** @type {number} */ index) => LEFT + (index / steps.length) * (WIDTH - LEFT - 10);
  const y = (/** @type {number} */ rating) =>
    HEIGHT - BELOW - ((rating - low) / (high - low)) * (HEIGHT - BELOW - TOP);
  const grid = [low, (low + high) / 2, high].flatMap((rating) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(rating)}H${x(steps.length)}` }),
    svg("text", { x: LEFT - 6, y: y(rating) + 4, "text-anchor": "end" }, rating),
  ]);
  const dots = steps.map(({ at, rating, change }, index) =>
    svg(
      "circle",
      { cx: x(index + 1), cy: y(rating), r: 3 },
      svg("title", {}, `${shortDate(at)}: ${rating} (${signed(change)})`),
    ),
  );
  const summary = `Draw ${draw}: from ${ratings[0]} to ${ratings.at(-1)} in ${counted(steps.length, "race")}`;
  return h(
    "figure",
    { class: "chart" },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary },
      ...grid,
      svg("text", { x: LEFT, y: HEIGHT - 6 }, shortDate(steps[0].at)),
      svg(
        "text",
        { x: x(steps.length), y: HEIGHT - 6, "text-anchor": "end" },
        shortDate(steps[steps.length - 1].at),
      ),
      svg(
        "g",
        { class: "run-3" },
        svg("path", {
          class: "run",
          d: `M${ratings.map((rating, index) => `${x(index)} ${y(rating)}`).join("L")}`,
        }),
        ...dots,
      ),
    ),
    h("figcaption", {}, summary),
  );
}
