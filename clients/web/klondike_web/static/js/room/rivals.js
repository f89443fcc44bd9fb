// Everyone's progress, beside the table.

/** @import {Standing} from "protocol" */
import { h } from "../core/dom.js";
import { face } from "../core/faces.js";
import { countOf, endingOf, percent, progress, raceTime } from "../core/format.js";
import { isOwn, nameOf } from "../core/people.js";
import { button } from "../core/widgets.js";
import { t } from "../core/words.js";

/** How many rows a phone shows without scrolling. */
export const MOST_SHOWN = 12;
const MOST_ROOMY = 4;

/** @typedef {((row: Standing) => unknown) | null} Watch It shows a player's cards, where that is allowed. */

/** Who is furthest along, if one runner is. @param {Standing[]} standings */
export function leaderOf(standings) {
  const inIt = standings.filter(({ status, held }) => status === "playing" || (status === "won" && !held));
  const [first, second] = inIt.toSorted((one, other) => progress(other) - progress(one));
  return second && (first.status === "won" || progress(first) > progress(second)) ? first : null;
}

/** @param {Standing} row */
export function stateOf(row) {
  return (
    (row.held && t("awaiting review")) || endingOf(row) || (row.away && row.status !== "won" && t("away"))
  );
}

/** @param {Standing} row */
export function figureOf(row) {
  return h(
    "span",
    { class: "figure" },
    row.time_ms === null ? percent(progress(row)) : raceTime(row.time_ms),
  );
}

/** @param {Standing} row @param {Watch} watch */
export function watchButton(row, watch) {
  const attributes = { class: "quiet", "aria-label": t("Watch {name}", { name: row.player.name }) };
  return (
    watch &&
    !isOwn(row) &&
    row.game &&
    row.status === "playing" &&
    button(t("Watch"), () => watch(row), attributes)
  );
}

/** @param {Standing[]} standings @param {{watch?: Watch, isGrowing?: boolean}} options */
export function rivalsList(standings, { watch = null, isGrowing = false } = {}) {
  const leader = leaderOf(standings);
  const items = standings.map((row) =>
    h(
      "li",
      { class: `${row.status} ${isOwn(row) ? "own" : ""}`, "data-key": row.player.id },
      h(
        "div",
        { class: "rival-label" },
        h("b", {}, row.place),
        row === leader && h("span", { class: "leads", role: "img", "aria-label": t("leads") }, "★"),
        isOwn(row) ? h("span", { class: "name" }, face(row.player), t("You")) : nameOf(row.player, standings),
        typeof row.points === "number" && h("span", { class: "points" }, countOf.shortPoints(row.points)),
        stateOf(row) && h("small", {}, stateOf(row)),
        figureOf(row),
      ),
      watchButton(row, watch),
      h("div", { class: "bar" }, h("i", { style: `width: ${progress(row) * 100}%` })),
    ),
  );
  const kinds = [
    "rivals",
    standings.length > MOST_ROOMY && "crowded",
    watch && "watchable",
    isGrowing && "growing",
  ];
  return h(
    "ol",
    {
      class: kinds.filter(Boolean).join(" "),
      "data-key": "rivals",
      tabindex: 0,
      "aria-label": t("Standings"),
    },
    ...items,
  );
}
