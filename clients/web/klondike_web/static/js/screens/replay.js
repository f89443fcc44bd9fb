/** @import {Replay} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { fill, h, saveFile } from "../core/dom.js";
import { asDraw, outcome, rulesText } from "../core/format.js";
import { go } from "../core/router.js";
import { copy, shareable } from "../core/sharing.js";
import { button, dialog, ensureName, nameOf } from "../core/widgets.js";
import { moreButton } from "../moderation/menu.js";
import { copyDealButtons } from "../room/decks.js";
import { parLine } from "../room/par.js";
import { commitmentCheck } from "../room/results.js";
import { Viewer } from "../table/viewer.js";
import { commentForm, LAST } from "./discussion.js";
import { showReview, tryAgain } from "./review.js";

/** @param {Visit} visit */
export async function replayScreen({ root, signal, part, query }) {
  const replay = await connection.ask("replay", { game: part });
  const viewer = new Viewer(replay, signal);
  const { player } = replay.result;
  const review = h("div", { class: "review", role: "status" });
  const links = [
    h("a", { class: "button primary", href: `/beat/${part}` }, "Beat this run"),
    button("Race this deal", async () => {
      await ensureName();
      const { draw, passes, undo, scoring } = replay.rules;
      const rules = /** @type {const} */ ({ passes, undo, scoring, draw: asDraw(draw) });
      const deal = replay.deck ? { deck: replay.deck } : { seed: replay.seed };
      go(`/r/${(await connection.ask("create_room", { ...deal, rules })).code}`);
    }),
    button("Play on from this move", () => tryAgain(part, viewer.movesShown())),
    replay.date && button("Comment", () => commentOn(replay, viewer.movesShown())),
    button("Copy challenge", () => copy(shareable(`/beat/${part}`))),
    button("Save", () => saveFile(`klondike-${replay.game}.json`, new Blob([JSON.stringify(replay)]))),
    moreButton(player, { game: part }),
    connection.welcome?.moderator && (await moderatorButton(replay)),
  ];
  const proof = h(
    "details",
    {},
    h("summary", {}, "Check the deal"),
    ...commitmentCheck(replay.seed, replay.commitment),
    copyDealButtons(replay),
  );
  const title = h(
    "h1",
    {},
    nameOf(player),
    ` · ${outcome(replay.result)} · ${rulesText(replay.rules)} · score ${replay.result.score}`,
  );
  fill(
    root,
    viewer.beside(
      title,
      review,
      parLine(replay, replay.result, signal),
      h("p", { class: "note" }, replay.ranked_note),
      h("div", { class: "row" }, ...links),
      proof,
    ),
  );
  document.title = `${player.name}’s game · Klondike Race`;
  viewer.start(Math.min(Math.max(Math.floor(Number(query.get("move"))) || 0, 0), replay.moves.length));
  if (replay.result.status !== "won") await showReview(review, part, viewer, signal);
}

/** @param {Replay} replay of a daily @param {number} move */
function commentOn({ game, date, rules }, move) {
  const about = /** @type {const} */ ({ date: date ?? "", draw: asDraw(rules.draw), game, move });
  const form = commentForm(
    () => about,
    () => go(`/daily?draw=${rules.draw}&date=${date}&comments=${LAST}`),
  );
  const asked = dialog(
    move ? `Comment on move ${move}` : "Comment on this game",
    form,
    button("Cancel", () => asked.close(), { class: "quiet" }),
  );
}

/** @param {Replay} replay */
async function moderatorButton({ game, result }) {
  const { actionButton } = await import("../moderation/actions.js");
  const reload = () => go(`/replay/${game}`, { replace: true });
  return actionButton(result.held ? "release" : "strike", game, result.player, reload);
}
