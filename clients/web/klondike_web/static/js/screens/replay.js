/** @import {Replay} from "protocol" */
/** @import {Live} from "../core/live.js" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { h, saveFile } from "../core/dom.js";
import { asDraw, facts, inSeconds, outcome, rulesText } from "../core/format.js";
import { showLive } from "../core/live.js";
import { setTitle } from "../core/page.js";
import { ensureName, nameOf } from "../core/people.js";
import { go } from "../core/router.js";
import { copy, shareable } from "../core/sharing.js";
import { button, closeButton, dialog, note, row } from "../core/widgets.js";
import { t, tIn } from "../core/words.js";
import { actionButton } from "../moderation/actions.js";
import { moreButton } from "../moderation/menu.js";
import { copyDealButtons } from "../room/decks.js";
import { commitmentCheck } from "../room/outcome.js";
import { parLine } from "../room/par.js";
import { Viewer } from "../table/viewer.js";
import { commentForm, LAST } from "./discussion.js";
import { reviewOf, tryAgain } from "./review.js";

/** @param {Visit} visit */
export function replayScreen(visit) {
  /** @type {Viewer | undefined} */
  let viewer;
  return showLive(visit, async (live) => {
    const replay = await live.read("replay", { game: visit.part });
    if (!viewer) {
      viewer = new Viewer(replay, visit.signal);
      viewer.start(
        Math.min(Math.max(Math.floor(Number(visit.query.get("move"))) || 0, 0), replay.moves.length),
      );
    }
    setTitle(t("{name}’s game", { name: replay.result.player.name }));
    return [screenOf(replay, viewer, live)];
  });
}

/** @param {Replay} replay @param {Viewer} viewer @param {Live} live */
function screenOf(replay, viewer, live) {
  const { game, result, rules } = replay;
  const isLost = result.status !== "won";
  const about = facts(
    rulesText(rules),
    t("score {score}", { score: result.score ?? 0 }),
    result.credit_ms && t("{time} of credit for distance", { time: inSeconds(result.credit_ms) }),
  );
  const raceIt = async () => {
    await ensureName();
    const deal = replay.deck ? { deck: replay.deck } : { seed: replay.seed };
    go(
      `/r/${(await connection.ask("create_room", { ...deal, rules: { ...rules, draw: asDraw(rules.draw) } })).code}`,
    );
  };
  const more = [
    row(
      h("a", { class: "button primary", href: `/beat/${game}` }, t("Beat this run")),
      button(t("Race this deal"), raceIt),
      button(t("Play on from this move"), () => tryAgain(game, viewer.movesShown())),
      replay.date && button(tIn("verb", "Comment"), () => commentOn(replay, viewer.movesShown())),
      button(t("Copy challenge"), () => copy(shareable(`/beat/${game}`))),
      button(t("Save"), () => saveFile(`klondike-${game}.json`, new Blob([JSON.stringify(replay)]))),
      moreButton(result.player, { game }),
      connection.isModerator && actionButton(result.held ? "release" : "strike", game, result.player),
    ),
    live.keep("par", () => parLine(replay, result, live.signal)),
    note(replay.ranked_note),
    h(
      "details",
      {},
      h("summary", {}, t("Check the deal")),
      ...commitmentCheck(replay.seed, replay.commitment),
      copyDealButtons(replay),
    ),
  ];
  return viewer.beside(
    h("h1", {}, nameOf(result.player), ` · ${outcome(result)}`, h("small", {}, ` · ${about}`)),
    isLost && live.keep("review", () => reviewOf(game, viewer, live.signal)),
    ...more,
  );
}

/** @param {Replay} replay of a daily @param {number} move */
function commentOn({ game, date, rules }, move) {
  const about = /** @type {const} */ ({ date: date ?? "", draw: asDraw(rules.draw), game, move });
  dialog(
    move ? t("Comment on move {number}", { number: move }) : t("Comment on this game"),
    commentForm(about, () => go(`/daily?draw=${rules.draw}&date=${date}&comments=${LAST}`)),
    closeButton(t("Cancel"), { class: "quiet" }),
  );
}
