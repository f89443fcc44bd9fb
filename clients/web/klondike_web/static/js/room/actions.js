// The buttons around the table, and what they do.

/** @import {Attributes} from "../core/dom.js" */
/** @import {Controls} from "../table/controls.js" */
/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { h, sleep, svg } from "../core/dom.js";
import { moveName, withSuits } from "../core/format.js";
import { toast } from "../core/notices.js";
import { go } from "../core/router.js";
import { button, confirmed } from "../core/widgets.js";
import { sentences, t } from "../core/words.js";
import { STOCK, targetOf } from "../game/piles.js";
import { endRace, hostButton } from "./hosting.js";
import { raceNow } from "./starting.js";

const SILENCE_MS = 1500;
const ICONS = {
  undo: "M8 4 3 9l5 5M3 9h11a6 6 0 0 1 0 12h-3",
  redo: "m16 4 5 5-5 5m5-5H10a6 6 0 0 0 0 12h3",
  pause: "M8 5v14m8-14v14",
  resume: "m8 5 11 7-11 7z",
};

/** On a phone it shows only its picture.
 * @param {keyof typeof ICONS} icon @param {string} label @param {() => unknown} action @param {Attributes} attributes */
function iconButton(icon, label, action, attributes) {
  const picture = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[icon] }),
  );
  return button([picture, h("span", {}, label)], action, {
    class: "icon",
    "data-key": icon,
    "aria-label": label,
    ...attributes,
  });
}

export class Actions {
  /** @param {Seat} seat @param {Controls} controls @param {() => void} openChat */
  constructor(seat, controls, openChat) {
    this.seat = seat;
    this.controls = controls;
    this.openChat = openChat;
  }

  get canFinish() {
    const live = this.controls.game && this.seat.game;
    return Boolean(
      live?.game.can_finish && live.pending.every((move) => move === "draw" || move.endsWith(" f")),
    );
  }

  view() {
    const { seat } = this;
    const { room, game: live } = seat;
    const isPlaying = live?.game.status === "playing" || seat.isDealing;
    const hasUndo = isPlaying && room?.rules.undo;
    const cannotUndo = { disabled: !(live?.canUndo && live.isInPlay) };
    const canRedo = live?.isInPlay && (live.game.redo || live.pending.includes("undo"));
    const isPaused = Boolean(live?.game.paused_at);
    const mayEnd = !isPlaying && seat.isHost && !seat.isSolo && room?.phase === "racing";
    const buttons = [
      // Translators: these buttons share one row on a phone, so keep each short.
      hasUndo && iconButton("undo", t("Undo"), () => this.takeBack("undo"), cannotUndo),
      hasUndo && iconButton("redo", t("Redo"), () => this.redo(), { disabled: !canRedo }),
      isPlaying && room?.hints && button(t("Hint"), () => this.hint(), { disabled: isPaused }),
      isPlaying &&
        room?.may_pause &&
        iconButton(isPaused ? "resume" : "pause", isPaused ? t("Resume") : t("Pause"), () => this.pause(), {
          "data-key": "pause",
        }),
      hasUndo && button(t("Restart"), () => this.restart(), cannotUndo),
      seat.isSolo && seat.isHost && button(t("New deal"), () => this.newDeal()),
      room?.quick &&
        live &&
        !isPlaying &&
        button(t("Race again"), () => raceNow(room.rules.draw), { class: "primary" }),
      room?.quick && room.phase === "countdown" && button(t("Cancel"), () => go("/")),
      isPlaying && button(t("Resign"), () => this.resign()),
      mayEnd && button(t("End race"), () => endRace(seat)),
      hostButton(seat),
      seat.isSpectator && !room?.quick && button(t("Take a seat"), () => go(`/r/${seat.code}`)),
      seat.hasChat && button(t("Chat"), this.openChat, { class: "chat-button" }),
    ];
    return [
      this.canFinish && button(t("Finish"), () => this.finish(), { class: "finish" }),
      h("div", { class: "actions" }, ...buttons),
    ];
  }

  /** @param {"undo" | "restart"} move */
  takeBack(move) {
    this.controls.inTurn(() => this.seat.game?.canUndo && this.seat.game.play(move));
  }

  /** The server names the move, so it waits for those on their way. */
  redo() {
    const live = this.seat.game;
    this.controls.inTurn(
      () => live?.game.redo && live.play(live.game.redo),
      () => live?.pending.length === 0,
    );
  }

  finish() {
    if (this.canFinish) this.controls.inTurn(() => this.seat.game?.play("finish"));
  }

  async pause() {
    const { game: live, room } = this.seat;
    if (!(live && room?.may_pause)) return;
    live.confirm((await connection.ask("pause", { paused: !live.game.paused_at, game: live.game.id })).game);
    this.seat.onChange();
  }

  async restart() {
    if (await confirmed(t("Go back to where this game began? The clock runs on."), t("Restart")))
      this.takeBack("restart");
  }

  async newDeal() {
    const live = this.seat.game;
    const hasMoves = live?.game.status === "playing" && live.game.seq + live.pending.length > 0;
    const goOn = !hasMoves || (await confirmed(t("Give up this game for a new one?"), t("New deal")));
    /** @type {HTMLElement} */ (document.querySelector(".screen")).focus(); // or Space, meant for the stock, would deal again
    if (!goOn) return;
    // It must fail now if the line is dead, and not wipe the game when that comes back.
    const isHeard = await Promise.race([connection.ask("ping"), sleep(SILENCE_MS)]);
    if (!isHeard) throw new Error(t("The server does not answer, so this game stays. Try again."));
    await this.seat.takeNewDeal();
  }

  async resign() {
    const game = this.seat.game?.game.id;
    if (await confirmed(t("Give up this game?"), t("Resign"))) await connection.ask("resign", { game });
  }

  async hint() {
    const [{ table }, { game: live, room }] = [this.controls, this.seat];
    if (!(live && this.controls.game && room?.hints)) return;
    if (
      room.ranked &&
      !(await confirmed(t("Take a hint? This game will then be unranked."), t("Take a hint")))
    )
      return;
    const { move, reason, seq } = await connection.ask("hint");
    if (seq !== live.game.seq + live.pending.length) return;
    // Translators: a hinted move as a sentence of its own, such as "7♥ to column 3."
    toast(sentences(move && t("{move}.", { move: moveName(move) }), withSuits(reason)));
    if (move === "draw") table.mark("hinted", [table.topOf(STOCK)]);
    else if (move && move !== "finish")
      table.mark("hinted", [table.cards[live.faces.indexOf(move.slice(0, 2))], table.topOf(targetOf(move))]);
  }
}
