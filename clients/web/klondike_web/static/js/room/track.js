// A race as a spectator sees it: who leads, who is gaining and who has finished. It needs no card's face.

/** @import {Standing} from "protocol" */
/** @import {Watch} from "./rivals.js" */
import { h } from "../core/dom.js";
import { face } from "../core/faces.js";
import { facts, ordinal, progress, raceTime } from "../core/format.js";
import { nameOf } from "../core/people.js";
import { plural, t } from "../core/words.js";
import { figureOf, leaderOf, stateOf, watchButton } from "./rivals.js";

const LATELY_MS = 15_000;
/** Two cards more than the leader. */
const LEAST_GAIN = 1.5 / 73;
const MOMENTS_SHOWN = 3;

export class Track {
  /** Everyone's progress by id, at each change of late. @type {{at: number, shares: Map<string, number>}[]} */
  #past = [];
  /** @type {Set<string>} */
  #finished = new Set();
  #leader = "";
  /** The newest first. @type {string[]} */
  #moments = [];

  /** @param {Standing[]} standings */
  note(standings) {
    const [now, isFirst] = [performance.now(), this.#past.length === 0];
    this.#past.push({ at: now, shares: new Map(standings.map((row) => [row.player.id, progress(row)])) });
    while (this.#past[1]?.at < now - LATELY_MS) this.#past.shift();
    const leader = leaderOf(standings);
    if (leader && leader.player.id !== this.#leader && leader.status === "playing")
      this.#tell(
        isFirst
          ? t("{name} leads.", { name: leader.player.name })
          : t("{name} takes the lead.", { name: leader.player.name }),
      );
    this.#leader = leader?.player.id ?? this.#leader;
    for (const { player, place, time_ms, held } of standings) {
      if (time_ms === null || held || this.#finished.has(player.id)) continue;
      this.#finished.add(player.id);
      this.#tell(
        t("{name} finishes {place} in {time}!", {
          name: player.name,
          place: ordinal(place),
          time: raceTime(time_ms),
        }),
      );
    }
  }

  /** @param {string} moment */
  #tell(moment) {
    this.#moments = [moment, ...this.#moments.filter((each) => each !== moment)].slice(0, MOMENTS_SHOWN);
  }

  /** @param {Standing} row */
  #gainOf(row) {
    return progress(row) - (this.#past[0]?.shares.get(row.player.id) ?? progress(row));
  }

  /** @param {Standing[]} standings @param {Watch} watch */
  view(standings, watch) {
    const runners = standings.filter(({ status }) => status !== "waiting");
    const leader = leaderOf(runners);
    const front = runners
      .filter(({ status }) => status === "playing")
      .toSorted((a, b) => progress(b) - progress(a))[0];
    const lanes = runners.map((row) => {
      const isGaining = row.status === "playing" && this.#gainOf(row) - this.#gainOf(front) >= LEAST_GAIN;
      return h(
        "li",
        { class: row.status, "data-key": row.player.id, style: `--done: ${progress(row) * 100}%` },
        h(
          "div",
          { class: "rival-label" },
          h("b", {}, row.place),
          nameOf(row.player, runners),
          row === leader && row.status === "playing" && h("span", { class: "badge good" }, `★ ${t("leads")}`),
          isGaining && h("span", { class: "badge gaining" }, `▲ ${t("gaining")}`),
          figureOf(row),
          watchButton(row, watch),
        ),
        h("div", { class: "lane" }, h("i"), h("span", { class: "runner" }, face(row.player))),
        h("div", { class: "cards-left" }, backs(row.face_down), h("small", {}, stateOf(row) || cardsOf(row))),
      );
    });
    const moments = this.#moments.length > 0 ? this.#moments : [t("They are off!")];
    return h(
      "div",
      { class: "track", tabindex: 0, role: "group", "aria-label": t("The race") },
      h(
        "div",
        { class: "moments", "aria-live": "polite" },
        ...moments.map((each) => h("p", { "data-key": each }, each)),
      ),
      h("ol", { "aria-label": t("Standings") }, ...lanes),
    );
  }
}

/** @param {number} count */
function backs(count) {
  return h("span", { class: "backs" }, ...Array.from({ length: count }, () => h("i")));
}

/** @param {Standing} row */
function cardsOf({ face_down, foundation }) {
  return facts(
    face_down && plural("{count} face down", "{count} face down", face_down),
    // Translators: cards that are on the foundations.
    plural("{count} card home", "{count} cards home", foundation),
  );
}
