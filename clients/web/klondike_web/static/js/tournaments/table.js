// A tournament's standings: the podium, the table, the chart, and a league's season.

/** @import {Tournament, TournamentPage, TournamentStanding} from "protocol" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { counted, ordinal, outcome, raceTime } from "../core/format.js";
import { boardsLink, csvButton } from "../core/sharing.js";
import { button, confirmed, dataTable, dialog, nameOf, paged, panel, playerLink } from "../core/widgets.js";
import { lineChart, MOST_LINES } from "../room/chart.js";

const SEASON_PAGE = 20;
const ON_A_STEP = 3;

/** @param {TournamentStanding[]} standings */
export function podium(standings) {
  const steps = [1, 2, 3].flatMap((place) => {
    const sharing = standings.filter((row) => row.place === place && row.points > 0);
    const more = sharing.length > ON_A_STEP;
    return sharing.length === 0
      ? []
      : h(
          "li",
          { class: `place-${place}` },
          h("strong", {}, sharing.length > 1 && "Joint ", ordinal(place)),
          ...sharing.slice(0, ON_A_STEP).map(({ player }) => nameOf(player)),
          more && h("span", {}, "and others"),
          h("small", {}, counted(sharing[0].points, "point")),
        );
  });
  return steps.length > 0
    ? h("ol", { class: "podium", "aria-label": "Podium" }, ...steps)
    : h("p", {}, "Nobody played.");
}

/** @param {TournamentPage} page */
export function standingsTable(page) {
  const { standings, you, tournament } = page;
  const isOwn = (/** @type {TournamentStanding} */ row) => row.player.id === connection.player.id;
  const hasBegun = tournament.phase === "running" || tournament.phase === "finished";
  const rows = [...standings, ...(you && !standings.some(isOwn) ? [you] : [])].map((row) => {
    const open = button("Deals", () => showDeals(row, page), {
      class: "quiet more",
      "aria-label": `The deals of ${row.player.name}`,
      "data-key": row.player.id,
    });
    const points = h("strong", {}, row.disqualified ? "out" : row.points);
    return {
      own: isOwn(row),
      cells: hasBegun
        ? [row.place, playerLink(row.player), points, row.wins, open]
        : [playerLink(row.player)],
    };
  });
  return dataTable(hasBegun ? ["#", "Player", "Points", "Wins", "More"] : ["Signed up"], rows);
}

/** @param {TournamentStanding} row @param {TournamentPage} page */
function showDeals({ player, results, disqualified, wins, time_ms }, { tournament, may_organise }) {
  const rows = results.map((result, index) => ({
    cells: [
      index + 1,
      result ? `${outcome(result)}, ${ordinal(result.place)}` : "–",
      result?.dropped ? h("s", { title: "dropped" }, result.points) : (result?.points ?? 0),
      result?.game &&
        tournament.timetable[index].seed !== null &&
        h("a", { href: `/replay/${result.game}` }, "Replay"),
    ],
  }));
  const disqualify = async () => {
    box.close();
    const terms = h(
      "p",
      {},
      "They lose their points and cannot play on. Everyone else’s points follow. You can undo it.",
    );
    if (disqualified || (await confirmed(`Disqualify ${player.name}?`, "Disqualify", terms)))
      await connection.ask("disqualify", {
        tournament: tournament.id,
        player: player.id,
        disqualified: !disqualified,
      });
  };
  const box = dialog(
    player.name,
    disqualified
      ? h("p", {}, "Disqualified by the organiser.")
      : dataTable(["Deal", "Result", "Points", "Game"], rows),
    wins > 0 && h("p", { class: "note" }, `${counted(wins, "win")}, in ${raceTime(time_ms)} together.`),
    h(
      "div",
      { class: "row" },
      button("Close", () => box.close()),
      may_organise && button(disqualified ? "Reinstate" : "Disqualify", disqualify, { class: "quiet" }),
    ),
  );
}

/** For each deal that has ended: its best games on this page, side by side. @param {TournamentPage} page */
export function dealReplays({ standings, tournament }) {
  return tournament.timetable.map(({ seed }, index) => {
    const results = standings
      .flatMap(({ results }) => results[index] ?? [])
      .sort((a, b) => a.place - b.place);
    return (
      seed !== null &&
      boardsLink(
        results.map(({ game }) => game),
        `Replay deal ${index + 1}`,
      )
    );
  });
}

/** The leaders' points, deal by deal. @param {TournamentPage} page */
export function pointsChart({ standings, you, tournament }) {
  const leaders = standings.slice(0, MOST_LINES - 1);
  const rows = [
    ...leaders,
    ...(you && !leaders.some(({ player }) => player.id === you.player.id) ? [you] : []),
  ];
  const lines = rows
    .filter(({ points }) => points > 0)
    .map(({ player, results }) => {
      let sum = 0;
      const points = results.map((result, index) => {
        sum += result && !result.dropped ? result.points : 0;
        return [index + 1, sum];
      });
      return { player, points: [[0, 0], ...points] };
    });
  if (lines.length === 0) return false;
  const most = Math.max(...rows.map(({ points }) => points));
  const axes = {
    end: [tournament.deals, most + (most % 2)],
    xLabel: (/** @type {number} */ deal) => (Number.isInteger(deal) && deal > 0 ? `Deal ${deal}` : ""),
    yLabel: String,
  };
  return lineChart("Each leader’s points after each deal", lines, axes);
}

/** @param {Tournament} tournament */
export function seasonPanel({ id, season: length }) {
  const list = paged(SEASON_PAGE, async (offset) => {
    const { season, tournaments, standings, you, total } = await connection.ask("season", {
      tournament: id,
      offset,
      limit: SEASON_PAGE,
    });
    const isOwn = (/** @type {{player: {id: string}}} */ row) => row.player.id === connection.player.id;
    const rows = [...standings, ...(you && !standings.some(isOwn) ? [you] : [])].map((row) => ({
      own: isOwn(row),
      cells: [
        row.place,
        playerLink(row.player),
        h("strong", {}, row.points),
        h("span", { class: "note" }, row.by_tournament.join(" + ")),
      ],
    }));
    const links = tournaments.flatMap((each, index) => [" ", h("a", { href: `/t/${each}` }, index + 1)]);
    return [
      [
        h("h2", {}, `Season ${season}`),
        h("p", { class: "note" }, `Its ${length} tournaments add up. So far:`, ...links),
        total > 0 && dataTable(["#", "Player", "Points", "Each"], rows),
        total > 0 && h("div", {}, csvButton(`/tournaments/${id}/season.csv`)),
      ],
      total,
    ];
  });
  return { element: panel("", list.element), show: list.show };
}
