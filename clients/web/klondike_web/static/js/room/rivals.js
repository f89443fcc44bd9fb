/** @import {Standing} from "protocol" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { endingOf, leaderOf, outcome, progress } from "../core/format.js";
import { button, nameOf } from "../core/widgets.js";

/** How many rows a phone shows without scrolling. */
export const MOST_SHOWN = 12;
const MOST_ROOMY = 4;

/** Everyone's progress. Rows are kept between updates, so that their bars slide. */
export class Rivals {
  element = h("ol", { class: "rivals", tabindex: 0, "aria-label": "Standings" });
  /** @type {Map<string, ReturnType<Rivals["newRow"]>>} */
  #rows = new Map();

  /** @param {(row: Standing) => unknown} watch */
  constructor(watch) {
    this.watch = watch;
  }

  /** @param {Standing} standing */
  newRow(standing) {
    const [label, bar] = [h("div", { class: "rival-label" }), h("i")];
    const watch = button("Watch", () => this.watch(standing), {
      class: "quiet",
      "aria-label": `Watch ${standing.player.name}`,
    });
    return { label, bar, watch, item: h("li", {}, label, watch, h("div", { class: "bar" }, bar)) };
  }

  /** @param {Standing[]} standings @param {boolean} mayWatch */
  update(standings, mayWatch) {
    const leader = leaderOf(standings);
    const rows = standings.map((standing) => {
      const row = this.#rows.get(standing.player.id) ?? this.newRow(standing);
      const isOwn = standing.player.id === connection.player.id;
      const note = endingOf(standing) || (standing.away && standing.status !== "won" && "away");
      fill(
        row.label,
        h("b", {}, standing.place),
        standing === leader && h("span", { class: "leads", role: "img", "aria-label": "leads" }, "★"),
        isOwn ? h("span", { class: "name" }, "You") : nameOf(standing.player),
        typeof standing.points === "number" && h("span", { class: "points" }, `${standing.points} pt`),
        note && h("small", {}, note),
        h(
          "span",
          { class: "figure" },
          standing.time_ms === null ? `${Math.floor(progress(standing) * 100)}%` : outcome(standing),
        ),
      );
      row.item.className = `${standing.status} ${isOwn ? "own" : ""}`;
      row.bar.style.width = `${progress(standing) * 100}%`;
      row.watch.hidden = !mayWatch || isOwn || !standing.game || standing.status !== "playing";
      return /** @type {const} */ ([standing.player.id, row]);
    });
    this.#rows = new Map(rows);
    this.element.classList.toggle("crowded", standings.length > MOST_ROOMY);
    this.element.classList.toggle("watchable", mayWatch);
    const items = rows.map(([, row]) => row.item);
    if (
      items.length !== this.element.children.length ||
      items.some((item, index) => this.element.children[index] !== item)
    ) {
      fill(this.element, ...items);
    }
  }
}
