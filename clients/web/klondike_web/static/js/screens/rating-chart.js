/** @import {RatingStep} from "protocol" */
import { shortDate } from "../core/format.js";
import { trendChart } from "../core/trend.js";
import { plural } from "../core/words.js";

/** A point for each race, since races come in bursts. @param {number} draw @param {RatingStep[]} steps */
export function ratingChart(draw, steps) {
  const values = [steps[0].rating - steps[0].change, ...steps.map(({ rating }) => rating)];
  const summary = plural(
    "Draw {draw}: from {first} to {last} in {count} race",
    "Draw {draw}: from {first} to {last} in {count} races",
    steps.length,
    { draw, first: values[0], last: values[steps.length] },
  );
  const moments = [steps[0], ...steps].map(({ at }) => shortDate(at));
  return trendChart(summary, [{ values }], moments, { step: 50, fromZero: false });
}
