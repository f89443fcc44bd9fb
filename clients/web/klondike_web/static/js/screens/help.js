/** @import {Visit} from "../core/router.js" */
import { h } from "../core/dom.js";
import { showLive } from "../core/live.js";
import { bugsLink, columns, languageChoice, page } from "../core/page.js";
import { closeButton, dataTable, dialog, panel, row } from "../core/widgets.js";
import { t, tIn } from "../core/words.js";
import { appearance } from "./appearance.js";

/** @param {string} title @param {...string} lines */
function topic(title, ...lines) {
  return panel(title, ...lines.map((line) => h("p", {}, line)));
}

function helpPanels() {
  const keys = [
    ["← →", t("Go from pile to pile")],
    ["↑ ↓", t("Choose a card in a column")],
    ["Enter", t("Send the card to the best place")],
    ["1 – 7", t("Send the card to that column")],
    ["D", tIn("move", "Draw")],
    ["W", t("Go to the waste")],
    ["U", t("Undo")],
    ["R", t("Redo")],
    ["H", t("Hint")],
    ["P", t("Pause")],
    ["F", t("Finish")],
  ].map(([key, action]) => ({ cells: [h("kbd", { dir: "ltr", translate: "no" }, key), action] }));
  return [
    topic(
      t("The game"),
      t("Move all 52 cards to the four foundations, each built up in one suit from Ace to King."),
      t(
        "Build the columns down in alternating colours. Any part of a face-up run can move, and only a King fills an empty column.",
      ),
      t("Tap the stock to draw. When it is empty, tap it again to turn the waste back over."),
    ),
    topic(
      t("Moving cards"),
      t("Drag a card, or tap it to send it to the best place: its foundation if it fits, else a column."),
      t(
        "When every card in the columns is face up and the win is certain, the gold Finish button stops your clock and plays the rest.",
      ),
    ),
    topic(
      t("Other rules"),
      t(
        "With a limit on passes, the waste can be turned over only so often. Redeals counts how many turns are left.",
      ),
      t("Vegas scoring starts at −52, and pays 5 for each card sent up."),
      t("Easy, medium and hard deals can all be won, but take more and more foresight."),
      t(
        "Only games with unlimited passes and standard scoring are ranked. A solo game that is not ranked can be paused.",
      ),
    ),
    topic(
      t("Racing"),
      t(
        "Race now seats you with up to five others who are waiting, or with computers near your pace if nobody is. Move within 45 seconds, or your game ends.",
      ),
      t("The bars count cards turned over as well as sent up, and a ★ marks whoever is furthest."),
      t(
        "Everyone gets the same deal at the same instant. The fastest win takes the race; those who do not finish rank by cards sent up.",
      ),
      t(
        "Undo costs only time. If you lose your connection, your game waits for you while the clock runs on.",
      ),
    ),
    appearance(),
    panel(t("Keyboard"), dataTable([t("Key"), t("Action")], keys)),
  ];
}

/** @param {Visit} visit */
export function helpScreen(visit) {
  const learn = () => row(h("a", { class: "button primary", href: "/learn" }, t("Play a guided game")));
  return showLive(visit, () => page(t("How to play"), learn(), columns(...helpPanels())));
}

/** The same, over a game. */
export function showHelp() {
  const [root, closed] = [h("div", { class: "stack" }), new AbortController()];
  dialog(t("How to play"), closeButton(), bugsLink(), root).addEventListener("close", () => closed.abort());
  return showLive({ root, signal: closed.signal }, () => [...helpPanels(), languageChoice()]);
}
