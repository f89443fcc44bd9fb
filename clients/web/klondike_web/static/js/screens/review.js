// What the solver says of a game that was not won.

/** @import {Review} from "protocol" */
/** @import {Viewer} from "../table/viewer.js" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { inLineWith, withSuits } from "../core/format.js";
import { button } from "../core/widgets.js";
import { playSolo } from "./home.js";

const LOOKING = "Looking for the move that lost the game…";

/** @param {HTMLElement} into @param {string} game @param {Viewer} viewer @param {AbortSignal} signal */
export async function showReview(into, game, viewer, signal) {
  const say = (/** @type {string} */ text) => fill(into, h("p", {}, text));
  let isAnswered = false;
  const ask = () => isAnswered || connection.ask("review", { game }).catch((error) => say(error.message));
  say(LOOKING);
  connection.on("waiting", (wait) => wait.game === game && say(LOOKING + inLineWith(wait.others)), signal);
  connection.on(
    "review",
    (found) => {
      if (found.game !== game) return;
      isAnswered = true;
      fill(into, ...verdict(found, viewer));
    },
    signal,
  );
  connection.on("welcome", ask, signal); // the answer would have gone to the old connection
  await ask();
}

/** @param {string} game @param {number} index */
export function tryAgain(game, index) {
  return playSolo({ retry: { game, index } });
}

/** @param {Review} review @param {Viewer} viewer */
function verdict({ game, message, index, line, move, lesson }, viewer) {
  const said = h("p", {}, withSuits(message));
  if (index === null || !line) return [said];
  const wiser = lesson?.wiser;
  const choices = [
    move && button("Show that move", () => viewer.pointOut(index)),
    wiser && button("The better choice", () => viewer.branch(index, wiser, "The better choice")),
    button("A win from there", () => viewer.branch(index, line)),
    button(`Try again from here (move ${index + 1})`, () => tryAgain(game, index), { class: "primary" }),
  ];
  return [said, h("div", { class: "row" }, ...choices), lesson && h("p", {}, withSuits(lesson.message))];
}
