// "Beat my run": an invitation to race a ghost.

/** @import {Visit} from "../core/router.js" */
import { h } from "../core/dom.js";
import { outcome, rulesText } from "../core/format.js";
import { showLive } from "../core/live.js";
import { plainPage } from "../core/page.js";
import { button, row } from "../core/widgets.js";
import { t } from "../core/words.js";
import { moment, podium } from "../room/outcome.js";
import { playSolo } from "../room/starting.js";

/** @param {Visit} visit */
export function beatScreen(visit) {
  const start = () => playSolo({ ghost: visit.part, countdown_s: 3, hints: false }, { replace: true });
  return showLive(visit, async (live) => {
    const { result, rules } = await live.read("replay", { game: visit.part });
    const title = t("Beat {name}’s run", { name: result.player.name });
    return plainPage(
      title,
      moment(
        title,
        podium([{ player: result.player, place: 1, result: rulesText(rules) }]),
        h("p", { class: "margin" }, t("To beat: {result}.", { result: outcome(result) })),
        h("p", {}, t("You get the same deal, and their run advances beside you. It is not ranked.")),
        row(button(t("Start"), start, { class: "primary" })),
      ),
    );
  });
}
