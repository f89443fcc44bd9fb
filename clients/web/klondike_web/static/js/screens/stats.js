// A player's figures at one draw, and how they have changed.

/** @import {Stats} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { asDraw, clock, raceTime, shortDate, signed } from "../core/format.js";
import { showLive } from "../core/live.js";
import { columns, page } from "../core/page.js";
import { playerLink } from "../core/people.js";
import { trendChart } from "../core/trend.js";
import { note, panel, row, stats, tabs } from "../core/widgets.js";
import { t } from "../core/words.js";
import { drawTabs } from "../room/choices.js";
import { ratingChart } from "./rating-chart.js";

/** @param {number} share */
const percent = (share) => share.toLocaleString(document.documentElement.lang, { style: "percent" });

/** @param {Visit} visit */
export function statsScreen(visit) {
  const draw = asDraw(visit.query.get("draw"));
  return showLive(visit, async (live) => {
    await connection.ready();
    const id = visit.part || connection.player.id;
    const [{ player }, figures, { steps }] = await Promise.all([
      live.read("profile", { player: id }),
      live.read("stats", { player: id, draw }),
      live.read("rating_history", { player: id, draw }),
    ]);
    return page(
      t("Statistics"),
      row(playerLink(player), tabs("draw", t("Choose the draw"), drawTabs(), String(draw))),
      columns(
        summary(figures),
        ...trends(figures),
        steps.length > 0 && panel(t("Rating"), ratingChart(draw, steps)),
      ),
    );
  });
}

/** @param {Stats} figures */
function summary({
  games,
  wins,
  median_time_ms,
  best_time_ms,
  moves_over_par,
  wins_with_par,
  losses_judged,
  losses_unwinnable,
  trend,
}) {
  if (games === 0) return panel("", note(t("No games yet.")));
  const time = (/** @type {number | null} */ ms) => (ms === null ? "–" : raceTime(ms));
  return panel(
    t("All games"),
    stats(
      [t("Games"), games],
      [t("Wins"), wins],
      [t("Win rate"), percent(wins / games)],
      [t("Median time"), time(median_time_ms)],
      [t("Best time"), time(best_time_ms)],
      moves_over_par !== null && [
        t("Moves against par"),
        h("bdi", { dir: "ltr" }, signed(Math.round(moves_over_par))),
      ],
    ),
    wins_with_par > 0 &&
      note(
        t("Par is the shortest win that we found. Wins that are compared with it: {number}.", {
          number: wins_with_par,
        }),
      ),
    losses_judged > 0 &&
      h(
        "p",
        {},
        t("Losses on deals that could not be won: {number} of the {total} that we have checked.", {
          number: losses_unwinnable,
          total: losses_judged,
        }),
      ),
    trend.length < 2 && note(t("After ten games, charts show how you are changing.")),
  );
}

/** @param {Stats} figures */
function trends({ trend }) {
  const moments = trend.map(({ starts_at }) => shortDate(starts_at));
  /** @param {string} title @param {(number | null)[]} values @param {Parameters<typeof trendChart>[3]} axis */
  const chart = (title, values, axis) =>
    values.filter((value) => value !== null).length > 1 &&
    panel(
      title,
      trendChart(t("Each point is an equal run of games, oldest first."), [{ values }], moments, axis),
    );
  return [
    chart(
      t("Win rate"),
      trend.map(({ games, wins }) => wins / games),
      { step: 1, format: percent },
    ),
    chart(
      t("Median time"),
      trend.map(({ median_time_ms }) => median_time_ms),
      { step: 60_000, format: clock },
    ),
    chart(
      t("Moves against par"),
      trend.map(({ moves_over_par }) => moves_over_par),
      { step: 10, fromZero: false },
    ),
  ];
}
