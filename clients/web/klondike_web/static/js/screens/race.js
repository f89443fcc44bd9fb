// A race that has ended, at an address that lasts.

/** @import {Visit} from "../core/router.js" */
import { h } from "../core/dom.js";
import { dateAndTime, facts, rulesText } from "../core/format.js";
import { showLive } from "../core/live.js";
import { columns, plainPage } from "../core/page.js";
import { isOwn } from "../core/people.js";
import { boardsLink, csvButton } from "../core/sharing.js";
import { toSitePath } from "../core/site.js";
import { note, panel, row } from "../core/widgets.js";
import { t } from "../core/words.js";
import { progressPanel } from "../room/chart.js";
import {
  commitmentCheck,
  marginLine,
  moment,
  ownFigures,
  racePodium,
  resultsTable,
  winnerLine,
} from "../room/outcome.js";
import { parLine } from "../room/par.js";

/** @param {Visit} visit */
export function raceScreen(visit) {
  const number = Math.max(Number.parseInt(toSitePath().split("/")[3], 10) || 1, 1);
  return showLive(visit, async (live) => {
    const race = await live.read("race", { code: visit.part, race: number });
    const { standings, rules, seed, commitment, starts_at, ranked } = race;
    const [own, title] = [standings.find(isOwn), winnerLine(standings)];
    const best = standings.find(({ game }) => game)?.game;
    const table = panel(
      t("Results"),
      resultsTable(standings),
      live.keep("par", () => parLine(race, own, live.signal)),
      note(facts(dateAndTime(starts_at), rulesText(rules), ranked ? t("Ranked") : t("Unranked"))),
      h(
        "div",
        { class: "row spread" },
        boardsLink(standings.map((row) => row.game)),
        csvButton(`/races/${visit.part}/${number}.csv`),
      ),
    );
    const chart = live.keep(JSON.stringify(standings.map((row) => row.player)), () =>
      progressPanel(standings, false),
    );
    return plainPage(
      title,
      moment(
        title,
        racePodium(standings),
        h("p", { class: "margin" }, marginLine(standings)),
        own && ownFigures(own, standings.length),
        best && row(h("a", { class: "button primary", href: `/beat/${best}` }, t("Beat this run"))),
      ),
      columns(table, chart, panel(t("Fair deal"), ...commitmentCheck(seed, commitment))),
    );
  });
}
