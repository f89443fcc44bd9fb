// A guided first game. It is played here alone, from a position that shows each kind of move once.

/** @import {Visit} from "../core/router.js" */
import { h, sleep } from "../core/dom.js";
import { draw, keep } from "../core/draw.js";
import { withSuits } from "../core/format.js";
import { newsStrip, toast } from "../core/notices.js";
import { logo, setTitle } from "../core/page.js";
import { remember, wantsCalm } from "../core/preferences.js";
import { sound } from "../core/sound.js";
import { button } from "../core/widgets.js";
import { t } from "../core/words.js";
import { adopt, after, RANKS, STOCK, SUITS, targetOf } from "../game/piles.js";
import { playSolo } from "../room/starting.js";
import { celebrate } from "../table/celebration.js";
import { Controls } from "../table/controls.js";
import { listenToKeyboard } from "../table/keyboard.js";
import { listenToPointer } from "../table/pointer.js";
import { Table } from "../table/table.js";

const COLUMNS = [
  "KS QH JS TH 9S 8H",
  "8S AS",
  "KH QS JH TS 9H",
  "7S KD QC JD",
  "KC QD JC TD 9C 8D 7C",
  "7H TC 9D 8C",
  "7D 6C",
];
const FACE_DOWN = [0, 1, 0, 1, 0, 1, 0];
/** In the order of drawing, in which each goes straight up. */
const IN_STOCK = "AH AC AD 2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 4H 4S 5C 5D 5H 5S 6D 6H 6S".split(" ");
const FINISH_STEP_MS = 70;

function steps() {
  return [
    [
      "AS f",
      t("You win by moving every card to the four foundations, and each starts with an Ace. Tap the AS."),
    ],
    [
      "8S t3",
      t("That turned a card over. Columns are built down, in alternating colours. Put the 8S on the 9H."),
    ],
    ["KD t2", t("Only a King can fill an empty column, and the cards on it come along. Move the KD there.")],
    ["TC t2", t("A whole run can move too. Put the TC on the JD, which turns over the last hidden card.")],
    ["draw", t("When you need more cards, draw from the stock. Tap it.")],
    ["AH f", t("The card that you drew can be played like any other. Send the AH up.")],
    ["finish", t("No card in the columns is hidden now, so the game is as good as won. Press Finish.")],
  ];
}

function opening() {
  const columns = COLUMNS.map((column) => column.split(" "));
  const tableau = columns.map((cards, index) => ({
    down: FACE_DOWN[index],
    up: cards.slice(FACE_DOWN[index]),
  }));
  const foundations = { C: 0, D: 0, H: 0, S: 0 };
  const { state, faces } = adopt({
    tableau,
    foundations,
    stock: IN_STOCK.length,
    waste: [],
    passes_left: null,
  });
  for (const [index, cards] of columns.entries()) faces[state.piles[index][0]] = cards[0];
  for (const [index, piece] of state.piles[STOCK].toReversed().entries()) faces[piece] = IN_STOCK[index];
  return { state, faces };
}

/** @param {Visit} visit */
export function learnScreen({ root, signal }) {
  const [table, news, lesson] = [new Table(signal), newsStrip(signal), steps()];
  const game = { ...opening(), isInPlay: true, isPredictable: true, play };
  let done = 0;

  /** @param {string} move */
  function play(move) {
    if (move !== lesson[done][0]) return toast(t("That move is allowed, but try the one that glows."));
    game.state = after(game.state, game.faces, move, 1);
    done++;
    show();
  }

  async function finish() {
    if (!game.isInPlay || lesson[done][0] !== "finish") return;
    game.isInPlay = false;
    show();
    const left = [...RANKS]
      .flatMap((rank) => [...SUITS].map((suit) => rank + suit))
      .filter((card) => !["AS", "AH"].includes(card));
    for (const card of left) {
      if (IN_STOCK.includes(card)) game.state = after(game.state, game.faces, "draw", 1);
      game.state = after(game.state, game.faces, `${card} f`, 1);
      if (wantsCalm() || signal.aborted) continue;
      table.show(game.state, game.faces);
      await sleep(FINISH_STEP_MS);
    }
    if (signal.aborted) return;
    done++;
    show();
    sound("win");
    await celebrate(table, signal);
  }

  function show() {
    const [move, words] = lesson[done] ?? [
      null,
      t("You won! A real deal hides more cards, and that is the puzzle."),
    ];
    const progress = move
      ? t("Step {step} of {steps}", { step: done + 1, steps: lesson.length })
      : t("Your first game");
    const onward = button(t("Play a real deal"), () => playSolo({ difficulty: "easy" }), {
      class: move ? "quiet" : "primary",
    });
    draw(
      root,
      h(
        "main",
        { class: "arena lesson" },
        h(
          "div",
          { class: "hud" },
          h("a", { href: "/", "aria-label": t("Home") }, logo()),
          h("h1", {}, progress),
        ),
        h("p", { class: "coach", role: "status" }, withSuits(words ?? "")),
        h("div", { class: "felt" }, keep(table.element)),
        keep(news),
        move === "finish" && game.isInPlay && button(t("Finish"), finish, { class: "finish" }),
        h("div", { class: "actions" }, onward),
      ),
    );
    if (table.state) table.show(game.state, game.faces);
    else table.reset(game.state, game.faces);
    if (move === "draw") table.mark("hinted", [table.topOf(STOCK)]);
    else if (!move || move === "finish") table.mark("hinted", []);
    else
      table.mark("hinted", [table.cards[game.faces.indexOf(move.slice(0, 2))], table.topOf(targetOf(move))]);
  }

  const controls = new Controls(table, () => game);
  listenToPointer(controls);
  listenToKeyboard(controls, { f: finish }, signal);
  remember({ isNew: false });
  setTitle(t("Your first game"));
  show();
}
