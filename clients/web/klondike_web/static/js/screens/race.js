// A race that has ended, at an address that lasts.

/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { dateAndTime, rulesText } from "../core/format.js";
import { boardsLink, csvButton } from "../core/sharing.js";
import { toSitePath } from "../core/site.js";
import { dataTable, page, panel } from "../core/widgets.js";
import { progressChart } from "../room/chart.js";
import { cellsOf, commitmentCheck, loadRuns } from "../room/results.js";

/** @param {Visit} visit */
export async function raceScreen({ root, part }) {
  const number = Math.max(Number.parseInt(toSitePath().split("/")[3], 10) || 1, 1);
  const { standings, rules, seed, commitment, starts_at, ranked } = await connection.ask("race", {
    code: part,
    race: number,
  });
  const rows = standings.map((row) => ({ own: row.player.id === connection.player.id, cells: cellsOf(row) }));
  const table = panel(
    "Results",
    dataTable(["#", "Player", "Result", "Game"], rows),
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
