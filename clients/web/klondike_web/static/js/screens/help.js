/** @import {Visit} from "../core/router.js" */
import { fill, h } from "../core/dom.js";
import { bugsLink, button, dataTable, dialog, page, panel } from "../core/widgets.js";
import { appearance } from "./appearance.js";

const TOPICS = {
  "The game": [
    "Move all 52 cards to the four foundations, each built up in one suit from Ace to King.",
    "Build the columns down in alternating colours. Any part of a face-up run can move, and only a King fills an empty column.",
    "Tap the stock to draw. When it is empty, tap it again to turn the waste back over.",
  ],
  "Moving cards": [
    "Drag a card, or tap it to send it to the best place: its foundation if it fits, else a column.",
    "When every card in the columns is face up and the win is certain, the gold Finish button stops your clock and plays the rest.",
  ],
  "Other rules": [
    "With a limit on passes, the waste can be turned over only so often. Redeals counts how many turns are left.",
    "Vegas scoring starts at −52, and pays 5 for each card sent up.",
    "Easy, medium and hard deals can all be won, but take more and more foresight.",
    "Only games with unlimited passes and standard scoring are ranked.",
  ],
  Racing: [
    "Race now seats you with up to five others who are waiting, or with computers near your pace if nobody is. Move within 45 seconds, or your game ends.",
    "The bars count cards turned over as well as sent up, and a ★ marks whoever is furthest.",
    "Everyone gets the same deal at the same instant. The fastest win takes the race; those who do not finish rank by cards sent up.",
    "Undo costs only time. If you lose your connection, your game waits for you while the clock runs on.",
  ],
};

const KEYS = {
  "← →": "Go from pile to pile",
  "↑ ↓": "Choose a card in a column",
  Enter: "Send the card to the best place",
  "1 to 7": "Send the card to that column",
  D: "Draw",
  W: "Go to the waste",
  U: "Undo",
  H: "Hint",
  F: "Finish",
};

function helpPanels() {
  const topics = Object.entries(TOPICS).map(([title, lines]) =>
    panel(title, ...lines.map((line) => h("p", {}, line))),
  );
  const keys = Object.entries(KEYS).map(([key, action]) => ({ cells: [h("kbd", {}, key), action] }));
  return [...topics, appearance(), panel("Keyboard", dataTable(["Key", "Action"], keys))];
}

/** @param {Visit} visit */
export function helpScreen({ root }) {
  fill(root, ...page("How to play", h("div", { class: "columns" }, ...helpPanels())));
}

/** The same, over a game. */
export function showHelp() {
  const shown = dialog(
    "How to play",
    button("Close", () => shown.close()),
    bugsLink(),
    ...helpPanels(),
  );
}
