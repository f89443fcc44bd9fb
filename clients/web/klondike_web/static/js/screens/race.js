// A race that has ended, at an address that lasts.

/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { dateAndTime, rulesText } from "../core/format.js";
import { boardsLink, csvButton } from "../core/sharing.js";
import { toSitePath } from "../core/site.js";
import { dataTable, page, panel } from "../core/widgets.js";
import { progressChart } from "../room/chart.js";
import { parLine } from "../room/par.js";
import { cellsOf, commitmentCheck, loadRuns } from "../room/results.js";

/** @param {Visit} visit */
export async function raceScreen({ root, part, signal }) {
  const number = Math.max(Number.parseInt(toSitePath().split("/")[3], 10) || 1, 1);
  const race = await connection.ask("race", { code: part, race: number });
  const { standings, rules, seed, commitment, starts_at, ranked } = race;
  const own = standings.find((row) => row.player.id === connection.player.id);
  const rows = standings.map((row) => ({ own: row === own, cells: cellsOf(row) }));
  const table = panel(
    "Results",
    dataTable(["#", "Player", "Result", "Game"], rows),
    parLine(race, own, signal),
    h(
      "p",
      { class: "note" },
      `${dateAndTime(starts_at)}. ${rulesText(rules)}. ${ranked ? "Ranked" : "Unranked"}.`,
    ),
    h(
      "div",
      { class: "row spread" },
      boardsLink(standings.map((row) => row.game)),
      csvButton(`/races/${part}/${number}.csv`),
    ),
  );
  const [chart, [first]] = [panel("Progress"), standings];
  const title = first.status === "won" && !first.struck ? `${first.player.name} won` : "Nobody finished";
  fill(
    root,
    ...page(
      title,
      h("div", { class: "columns" }, table, chart, panel("Fair deal", ...commitmentCheck(seed, commitment))),
    ),
  );
  chart.append(progressChart(await loadRuns(standings, false)));
}
