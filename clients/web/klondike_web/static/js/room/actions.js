// The buttons around the table, and what they do.

/** @import {Controls} from "../table/controls.js" */
/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { h, sleep } from "../core/dom.js";
import { withSuits } from "../core/format.js";
import { toast } from "../core/notices.js";
import { go } from "../core/router.js";
import { button, confirmed } from "../core/widgets.js";
import { STOCK, targetOf } from "../game/piles.js";
import { raceNow } from "../screens/quick.js";
import { endRace, openHostMenu } from "./hosting.js";

const SILENCE_MS = 1500;

export class Actions {
  /** The game on the table is given up, and the next is on its way. */
  isDealing = false;

  /** @param {Seat} seat @param {Controls} controls @param {() => void} openChat */
  constructor(seat, controls, openChat) {
    this.seat = seat;
    this.controls = controls;
    this.finishButton = button("Finish", () => this.finish(), { class: "finish", hidden: true });
    this.buttons = {
      undo: button("Undo", () => this.takeBack("undo")),
      hint: button("Hint", () => this.hint()),
      restart: button("Restart", () => this.restart()),
      deal: button("New deal", () => this.newDeal()),
      again: button("Race again", () => raceNow(seat.room?.rules.draw ?? 1), { class: "primary" }),
      cancel: button("Cancel", () => go("/")),
      resign: button("Resign", () => this.resign()),
      end: button("End race", () => endRace(seat)),
      host: button("Host", () => openHostMenu(seat), { "aria-label": "Host options" }),
      seat: button("Take a seat", () => go(`/r/${seat.code}`)),
      chat: button("Chat", openChat, { class: "chat-button" }),
    };
    this.element = h("div", { class: "actions" }, ...Object.values(this.buttons));
  }

  get canFinish() {
    const live = this.controls.game;
    return Boolean(
      live?.game.can_finish && live.pending.every((move) => move === "draw" || move.endsWith(" f")),
    );
  }

  update() {
    const { seat, buttons } = this;
    const isPlaying = seat.game?.game.status === "playing";
    const hasUndo = isPlaying && Boolean(seat.room?.rules.undo);
    buttons.undo.hidden = buttons.restart.hidden = !hasUndo;
    buttons.undo.disabled = buttons.restart.disabled = !seat.game?.canUndo;
    buttons.hint.hidden = !(isPlaying && seat.room?.hints);
    buttons.deal.hidden = !(seat.isSolo && seat.isHost);
    buttons.resign.hidden = !isPlaying;
    buttons.end.hidden = isPlaying || !seat.isHost || seat.isSolo || seat.room?.phase !== "racing";
    buttons.host.hidden = !seat.isHost || seat.isSolo;
    buttons.cancel.hidden = !seat.room?.quick || seat.room.phase !== "countdown";
    buttons.again.hidden = !(seat.room?.quick && seat.game) || isPlaying;
    buttons.seat.hidden = !seat.isSpectator || Boolean(seat.room?.quick);
    buttons.chat.hidden = seat.isSolo || seat.room?.kind !== "race";
    this.finishButton.hidden = !this.canFinish;
  }

  /** @param {"undo" | "restart"} move */
  takeBack(move) {
    if (this.seat.game?.canUndo) this.seat.game.play(move);
  }

  finish() {
    if (this.canFinish) this.controls.game?.play("finish");
  }

  async restart() {
    if (await confirmed("Go back to the cards as first dealt? The clock runs on.", "Restart"))
      this.takeBack("restart");
  }

  async newDeal() {
    const live = this.seat.game;
    const hasMoves = live?.game.status === "playing" && live.game.seq + live.pending.length > 0;
    const goOn = !hasMoves || (await confirmed("Give up this game for a new one?", "New deal"));
    this.buttons.deal.blur(); // or Space, meant for the stock, would deal again
    if (!goOn) return;
    // It must fail now if the line is dead, and not wipe the game when that comes back.
    const isHeard = await Promise.race([connection.send("ping"), sleep(SILENCE_MS)]);
    if (!isHeard) throw new Error("The server does not answer, so this game stays. Try again.");
    this.isDealing = true;
    try {
      await connection.send("new_deal");
    } finally {
      this.isDealing = false;
    }
  }

  async resign() {
    const game = this.seat.game?.game.id;
    if (!(await confirmed("Give up this game?", "Resign"))) return;
    await connection.ask("resign", { game });
  }

  async hint() {
    const { table, game } = this.controls;
    if (!game || !this.seat.room?.hints) return;
    if (
      this.seat.room.ranked &&
      !(await confirmed("Take a hint? This game will then be unranked.", "Take a hint"))
    )
      return;
    const { move, reason, seq } = await connection.ask("hint");
    if (seq !== game.game.seq + game.pending.length) return;
    toast(
      withSuits(
        move ? `${move === "draw" ? "Draw" : move === "finish" ? "Finish" : move}. ${reason}` : reason,
      ),
    );
    if (move === "draw") table.mark("hinted", [table.topOf(STOCK)]);
    else if (move && move !== "finish")
      table.mark("hinted", [table.cards[game.faces.indexOf(move.slice(0, 2))], table.topOf(targetOf(move))]);
  }
}
