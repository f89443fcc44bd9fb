// A tournament's standings: the table, the chart, and a league's season.

/** @import {Tournament, TournamentPage, TournamentStanding} from "protocol" */
/** @import {Live} from "../core/live.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { facts, ordinal, outcome, raceTime } from "../core/format.js";
import { isOwn, playerLink, withOwn } from "../core/people.js";
import { boardsLink, csvButton } from "../core/sharing.js";
import { button, closeButton, confirmed, dataTable, dialog, note, panel, row } from "../core/widgets.js";
import { plural, t } from "../core/words.js";
import { lineChart, MOST_LINES } from "../room/chart.js";
import { championLine } from "./list.js";

const SEASON_PAGE = 20;

/** @param {TournamentPage} page */
export function standingsTable(page) {
  const { standings, you, tournament, teams, may_organise } = page;
  const all = withOwn(standings, you);
  const who = (/** @type {TournamentStanding} */ { player, club }) => {
    const team = teams.find((each) => each.club === club);
    return h(
      "div",
      {},
      playerLink(player),
      team && h("small", { class: "note" }, " ", h("bdi", {}, team.name)),
    );
  };
  if (tournament.phase === "scheduled" || tournament.phase === "cancelled") {
    const mayRemove = may_organise && tournament.phase === "scheduled";
    const items = all.map((row) =>
      h(
        "li",
        { "data-key": row.player.id },
        h("span", { class: "name" }, who(row)),
        mayRemove && removeButton(row, tournament),
      ),
    );
    return h("ul", { class: "people" }, ...items);
  }
  const rows = all.map((row) => {
    const open = button(row.disqualified ? t("out") : row.points, () => showDeals(row, page), {
      class: "quiet more total",
      title: t("The deals of {name}", { name: row.player.name }),
      "aria-description": t("The deals of {name}", { name: row.player.name }),
    });
    const details = h(
      "div",
      {},
      who(row),
      !row.disqualified && pointsByDeal(row, tournament),
      row.results.some((each) => each?.held) && note(t("a win is awaiting review")),
      row.tie_break && note(tieBreak(row.tie_break)),
    );
    return { own: isOwn(row), key: row.player.id, cells: [row.place, details, open] };
  });
  const hasDropped = all.some(({ results }) => results.some((each) => each?.dropped));
  return h(
    "div",
    {},
    dataTable(["#", t("Player, and points by deal"), t("Points")], rows),
    hasDropped && note(t("Points that are struck through are dropped.")),
  );
}

/** @param {NonNullable<TournamentStanding["tie_break"]>} step */
function tieBreak(step) {
  return {
    wins: t("Wins the tie with the next, by more wins."),
    time: t("Wins the tie with the next, by less time."),
    cards: t("Wins the tie with the next, by more cards."),
  }[step];
}

/** @param {TournamentStanding} standing @param {Tournament} tournament */
function pointsByDeal({ results }, { timetable }) {
  const chips = results.map((result, index) => {
    if (timetable[index]?.void) return h("li", { class: "note" }, t("void"));
    const points = result?.dropped
      ? h("s", {}, result.points, h("span", { class: "unseen" }, ` ${t("dropped")}`))
      : (result?.points ?? "–");
    return h(
      "li",
      { class: result?.place === 1 && !result.held && "first", title: t("Deal {deal}", { deal: index + 1 }) },
      points,
    );
  });
  return chips.length > 0 && h("ol", { class: "by-deal" }, ...chips);
}

/** @param {TournamentStanding} standing @param {Tournament} tournament */
function removeButton({ player: { id, name } }, tournament) {
  const remove = async () => {
    if (
      await confirmed(
        t("Remove {name}", { name }),
        t("Remove"),
        t("They cannot sign up again, unless you reinstate them."),
      )
    )
      await connection.ask("disqualify", { tournament: tournament.id, player: id });
  };
  return button("✕", remove, { class: "quiet more", "aria-label": t("Remove {name}", { name }) });
}

/** @param {TournamentStanding} standing @param {TournamentPage} page */
function showDeals({ player, results, disqualified, wins, time_ms }, { tournament, may_organise }) {
  const rows = results.map((result, index) => ({
    cells: [
      index + 1,
      result ? facts(outcome(result), !result.held && ordinal(result.place)) : "–",
      result?.dropped ? h("s", { title: t("dropped") }, result.points) : (result?.points ?? 0),
      result?.game &&
        tournament.timetable[index].seed !== null &&
        h("a", { href: `/replay/${result.game}` }, t("Replay")),
    ],
  }));
  const disqualify = async () => {
    box.close();
    const terms = t(
      "They lose their points and cannot play on. Everyone else’s points follow. You can reinstate them, but a game in play stops for good.",
    );
    if (
      disqualified ||
      (await confirmed(t("Disqualify {name}?", { name: player.name }), t("Disqualify"), terms))
    )
      await connection.ask("disqualify", {
        tournament: tournament.id,
        player: player.id,
        disqualified: !disqualified,
      });
  };
  const box = dialog(
    player.name,
    disqualified
      ? h("p", {}, t("Disqualified by the organiser."))
      : dataTable([t("Deal"), t("Result"), t("Points"), t("Game")], rows),
    wins > 0 &&
      note(
        plural("{count} win, in {time}.", "{count} wins, in {time} together.", wins, {
          time: raceTime(time_ms),
        }),
      ),
    row(
      closeButton(),
      may_organise && button(disqualified ? t("Reinstate") : t("Disqualify"), disqualify, { class: "quiet" }),
    ),
  );
}

/** For each deal that has ended: its best games on this page, side by side. @param {TournamentPage} page */
export function dealReplays({ standings, tournament }) {
  return tournament.timetable.map(({ seed }, index) => {
    const results = standings
      .flatMap(({ results }) => results[index] ?? [])
      .sort((one, other) => one.place - other.place);
    return (
      seed !== null &&
      boardsLink(
        results.map(({ game }) => game),
        t("Replay deal {deal}", { deal: index + 1 }),
      )
    );
  });
}

/** The leaders' points, deal by deal. @param {TournamentPage} page */
export function pointsPanel({ standings, you, tournament }) {
  const rows = withOwn(standings.slice(0, MOST_LINES - 1), you).filter(({ points }) => points > 0);
  const lines = rows.map(({ player, results }) => {
    let sum = 0;
    const points = results.map((result, index) => {
      sum += result && !result.dropped ? result.points : 0;
      return [index + 1, sum];
    });
    return { player, points: [[0, 0], ...points] };
  });
  const most = Math.max(...rows.map(({ points }) => points));
  const axes = {
    end: [tournament.deals, most + (most % 2)],
    xLabel: (/** @type {number} */ deal) =>
      Number.isInteger(deal) && deal > 0 ? t("Deal {deal}", { deal }) : "",
    yLabel: String,
  };
  return (
    lines.length > 0 && panel(t("Points"), lineChart(t("Each leader’s points after each deal"), lines, axes))
  );
}

/** @param {Live} live @param {Tournament} tournament */
export async function seasonPanel(live, { id, season: length }) {
  const read = (/** @type {number} */ offset) =>
    live.read("season", { tournament: id, offset, limit: SEASON_PAGE });
  const { season, tournaments, total, champion } = await read(0);
  const links = tournaments.flatMap((each, index) => [" ", h("a", { href: `/t/${each}` }, index + 1)]);
  const table = await live.paged("season", SEASON_PAGE, async (offset) => {
    const { standings, you } = await read(offset);
    const rows = withOwn(standings, you).map((row) => ({
      own: isOwn(row),
      key: row.player.id,
      cells: [
        row.place,
        playerLink(row.player),
        h("strong", {}, row.points),
        h("span", { class: "note" }, row.by_tournament.join(" + ")),
      ],
    }));
    return [[total > 0 && dataTable(["#", t("Player"), t("Points"), t("Each")], rows)], total];
  });
  return panel(
    t("Season {number}", { number: season }),
    champion && championLine(champion),
    note(
      champion
        ? t("Its tournaments:")
        : plural(
            "Its {count} tournament adds up. So far:",
            "Its {count} tournaments add up. So far:",
            length,
          ),
      ...links,
    ),
    ...table,
    total > 0 && row(csvButton(`/tournaments/${id}/season.csv`)),
  );
}
