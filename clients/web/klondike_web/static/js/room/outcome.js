// How a race ended: the moment itself, and its table. The room and the race's lasting page both show it.

/** @import {Standing} from "protocol" */
/** @import {Child} from "../core/dom.js" */
import { h } from "../core/dom.js";
import { face } from "../core/faces.js";
import { countOf, endingOf, facts, inSeconds, ordinal, outcome, progress, raceTime } from "../core/format.js";
import { isOwn, nameOf, ratingChange } from "../core/people.js";
import { dataTable, note, stats } from "../core/widgets.js";
import { plural, t } from "../core/words.js";
import { RANKS, SUITS } from "../game/piles.js";
import { sha256 } from "../game/sha256.js";
import { moreButton } from "../moderation/menu.js";
import { cardFace, suitMark } from "../table/art.js";

const PODIUM = ["AS", "2H", "3C"];

/** @param {Child} title @param {Child} cards @param {...Child} content */
export function moment(title, cards, ...content) {
  return h(
    "section",
    { class: "moment on-felt" },
    h("div", { class: "verdict" }, h("h1", {}, title), ...content),
    cards,
  );
}

/** The first three, each on the card of their place.
 * @param {{player: import("protocol").Player, place: number, result: string}[]} rows */
export function podium(rows) {
  const steps = rows
    .filter(({ place }) => place <= PODIUM.length)
    .slice(0, PODIUM.length)
    .map(({ player, place, result }) =>
      h(
        "li",
        { class: `place-${place}`, "data-key": player.id },
        h("div", { class: "trophy" }, cardFace(PODIUM[place - 1]), face(player)),
        h("span", { class: "unseen" }, ordinal(place)),
        nameOf(player, rows),
        h("small", {}, result),
      ),
    );
  return h("ol", { class: "podium", "aria-label": t("Podium") }, ...steps);
}

/** @param {Standing[]} standings */
export function racePodium(standings) {
  return podium(standings.filter(({ struck }) => !struck).map((row) => ({ ...row, result: outcome(row) })));
}

/** How far each foundation came. @param {Record<string, number>} heights */
export function foundationFan(heights) {
  const cards = [...SUITS].map((suit) =>
    heights[suit]
      ? h("div", {}, cardFace(RANKS[heights[suit] - 1] + suit))
      : h("div", { class: "empty" }, suitMark(suit)),
  );
  return h("div", { class: "hand of-4", "aria-hidden": "true" }, ...cards);
}

/** @param {Standing[]} standings @param {boolean} [isInSeries] */
export function winnerLine(standings, isInSeries = false) {
  const [first] = standings;
  const own = standings.find(isOwn);
  const { name } = first.player;
  if (own?.held && first.status !== "won") return t("Your win is awaiting review");
  if (own?.status === "won" && own.place > 1) return t("You finished {place}", { place: ordinal(own.place) });
  if (first.held && first !== own) return t("{name}’s win is awaiting review", { name });
  if (own?.status === "won" && !own.struck) return isInSeries ? t("You won this deal!") : t("You won!");
  if (first.status === "won" && !first.struck)
    return isInSeries ? t("{name} won this deal", { name }) : t("{name} won", { name });
  if (standings.some((row) => row.held && !row.struck)) return t("A win is awaiting review");
  return standings.length > 1 ? t("Nobody finished") : t("Game over");
}

/** By how much: for the player, or else for whoever came first. @param {Standing[]} standings */
export function marginLine(standings) {
  const counted = standings.filter((row) => !(row.struck || row.held));
  const [[first, second], own] = [counted, counted.find(isOwn)];
  if (!second) return "";
  const isBehind = own && own.place > first.place;
  const [ahead, behind] = isBehind ? [first, own] : [own ?? first, own === second ? first : second];
  const { name } = (isBehind ? ahead : behind).player;
  if (ahead.place === behind.place) return t("A tie with {name}.", { name });
  if (ahead.time_ms !== null && behind.time_ms !== null) {
    const time = inSeconds(behind.time_ms - ahead.time_ms);
    return isBehind
      ? t("{time} behind {name}.", { time, name })
      : t("{time} ahead of {name}.", { time, name });
  }
  const cards = ahead.foundation - behind.foundation;
  return isBehind
    ? plural("{count} card behind {name}.", "{count} cards behind {name}.", cards, { name })
    : plural("{count} card ahead of {name}.", "{count} cards ahead of {name}.", cards, { name });
}

/** @param {Standing} own @param {number} total */
export function ownFigures(own, total) {
  return stats(
    total > 1 && [t("Your place"), t("{place} of {total}", { place: ordinal(own.place), total })],
    own.time_ms === null ? [t("Cards home"), `${own.foundation}/52`] : [t("Time"), raceTime(own.time_ms)],
    [t("Moves"), own.moves],
    typeof own.rating_change === "number" && [t("Rating"), ratingChange(own.rating_change)],
  );
}

/** @param {Standing[]} standings */
export function resultsTable(standings) {
  const rows = standings.map((row, index) => {
    const { player, game } = row;
    const figures = facts(
      row.struck ? t("struck") : endingOf(row),
      countOf.moves(row.moves),
      t("score {score}", { score: row.score ?? 0 }),
    );
    const reason = whyAhead(row, standings[index + 1]);
    const who = h(
      "div",
      {},
      nameOf(player, standings),
      moreButton(player, { game }),
      h("div", { class: `bar ${row.status}` }, h("i", { style: `width: ${progress(row) * 100}%` })),
      note(figures),
      reason && h("p", { class: "note why" }, reason),
    );
    const replay =
      game &&
      h(
        "a",
        { href: `/replay/${game}`, "aria-label": t("Replay of {name}", { name: player.name }) },
        t("Replay"),
      );
    const result = h(
      "div",
      { class: "result" },
      h("strong", {}, outcome(row)),
      ratingChange(row.rating_change),
      replay,
    );
    return { own: isOwn(row), key: player.id, cells: [row.place, who, result] };
  });
  const table = dataTable(["#", t("Player"), t("Result")], rows);
  table.className = "results";
  return table;
}

/** What places one row of final standings before the next. @param {Standing} row @param {Standing} [next] */
function whyAhead(row, next) {
  if (!next || next.struck) return null;
  if (row.place === next.place) return t("Tied with the next");
  if (next.held && (row.time_ms ?? Infinity) >= (next.time_ms ?? 0))
    return t("Ahead until the next is reviewed");
  const place = ordinal(next.place);
  if (row.time_ms === null)
    return plural(
      "{count} more card home than {place}",
      "{count} more cards home than {place}",
      row.foundation - next.foundation,
      { place },
    );
  if (next.time_ms === null) return t("Ahead of {place} for winning the deal", { place });
  const [lead, credit] = [next.time_ms - row.time_ms, row.credit_ms ?? 0];
  const values = { time: inSeconds(lead), place, credit: inSeconds(credit) };
  return credit - (next.credit_ms ?? 0) >= lead
    ? t("{time} sooner than {place}, with {credit} of credit for distance", values)
    : t("{time} sooner than {place}", values);
}

/** The check is made here, in the player's own browser. @param {string} seed @param {string} commitment */
export function commitmentCheck(seed, commitment) {
  const holds = sha256(seed) === commitment;
  return [
    h(
      "p",
      { class: holds ? "verified" : "failed" },
      holds
        ? t("✓ The seed matches the commitment made before the deal.")
        : t("✗ The seed does not match the commitment."),
    ),
    h(
      "p",
      { class: "note code" },
      t("Seed"),
      " ",
      h("bdi", {}, seed),
      h("br"),
      h("bdi", {}, `SHA-256 ${commitment}`),
    ),
  ];
}
