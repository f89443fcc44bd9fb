// What the solver says of a game that was not won.

/** @import {Review} from "protocol" */
/** @import {Viewer} from "../table/viewer.js" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { inLineWith, withSuits } from "../core/format.js";
import { inPlainWords } from "../core/notices.js";
import { button, row } from "../core/widgets.js";
import { sentences, t } from "../core/words.js";
import { playSolo } from "../room/starting.js";

/** @param {string} game @param {Viewer} viewer @param {AbortSignal} signal */
export function reviewOf(game, viewer, signal) {
  const element = h("div", { class: "review", role: "status" });
  const say = (/** @type {string} */ text) => fill(element, h("p", {}, text));
  const looking = t("Looking for the move that lost the game…");
  let isAnswered = false;
  const ask = () =>
    isAnswered || connection.load("review", { game }).catch((error) => say(inPlainWords(error)));
  const show = (/** @type {Review} */ found) => {
    if (found.game !== game) return;
    isAnswered = true;
    fill(element, ...verdict(found, viewer));
    if (found.move && found.index !== null && viewer.isAtDeal) viewer.pointOut(found.index); // what the words are about
  };
  say(looking);
  connection.on(
    "waiting",
    (wait) => wait.game === game && say(sentences(looking, inLineWith(wait.others))),
    signal,
  );
  connection.on("review", show, signal);
  connection.on("welcome", ask, signal); // the answer would have gone to the old connection
  ask();
  return element;
}

/** @param {string} game @param {number} index */
export function tryAgain(game, index) {
  return playSolo({ retry: { game, index } });
}

/** @param {Review} review @param {Viewer} viewer */
function verdict({ game, message, index, line, move, lesson }, viewer) {
  const said = h("p", { class: "blame" }, withSuits(message));
  if (index === null || !line) return [said];
  const wiser = lesson?.wiser;
  const choices = row(
    move && button(t("Show that move"), () => viewer.pointOut(index)),
    wiser && button(t("The better choice"), () => viewer.branch(index, wiser, t("The better choice"))),
    button(t("A win from there"), () => viewer.branch(index, line)),
    button(t("Try again from here (move {number})", { number: index + 1 }), () => tryAgain(game, index), {
      class: "primary",
    }),
  );
  return [said, lesson && h("p", {}, withSuits(lesson.message)), choices];
}
