// The table in a room, with its clock, its rivals and its buttons.

/** @import {Events, Standing} from "protocol" */
/** @import {LiveGame} from "../game/live-game.js" */
/** @import {Faces, Piles} from "../game/piles.js" */
/** @import {Chat} from "./chat.js" */
/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { every, fill, h, region, sleep } from "../core/dom.js";
import { cardName, clock, ordinal, raceTime, withSuits } from "../core/format.js";
import { announce, newsStrip, toast } from "../core/notices.js";
import { wantsCalm } from "../core/preferences.js";
import { sound } from "../core/sound.js";
import { attempt, button, dialog, logo, ownRankedNote, stats } from "../core/widgets.js";
import { adopt, WASTE } from "../game/piles.js";
import { showHelp } from "../screens/help.js";
import { celebrate } from "../table/celebration.js";
import { Controls } from "../table/controls.js";
import { listenToKeyboard } from "../table/keyboard.js";
import { listenToPointer } from "../table/pointer.js";
import { Table } from "../table/table.js";
import { Actions } from "./actions.js";
import { advice, firstMoveWarning } from "./advice.js";
import { MOST_SHOWN, Rivals } from "./rivals.js";

const FINALE_MS = 3500;
const LOW_ON_TIME_MS = 5 * 60_000;
const EMPTY = adopt({
  tableau: Array(7).fill({ down: 0, up: [] }),
  foundations: { C: 0, D: 0, H: 0, S: 0 },
  stock: 52,
  waste: [],
  passes_left: null,
});

export class Arena {
  /** A win is being played out and celebrated, and the results must wait. */
  isBusy = false;

  /** @type {LiveGame | null | undefined} */
  #shown;
  #wasPlaying = false;
  #advice = "";
  #celebration = new AbortController();
  #narrated = { seq: 0, cards: new Set() };
  /** @type {{name: string, id: string, state?: Piles, faces?: Faces, moves?: number, score?: number | null, entry: number} | null} */
  #watching = null;
  #figures = h("div");
  #ranked = h("p", { class: "ranked-note" });
  #banner = h("div", { class: "banner", role: "status" });
  #countdown = h("div", { class: "countdown", role: "timer" });
  #drawFigures = region(this.#figures);
  #drawBanner = region(this.#banner);
  #drawCountdown = region(this.#countdown);

  /** @param {HTMLElement} root @param {Seat} seat @param {Chat} chat @param {AbortSignal} signal */
  constructor(root, seat, chat, signal) {
    this.seat = seat;
    this.signal = signal;
    this.table = new Table(signal);
    this.rivals = new Rivals((row) => this.#watch(row));
    this.rivals.element.classList.toggle("growing", seat.room?.kind !== "race");
    /** @type {Controls} */
    const controls = new Controls(this.table, () =>
      this.#watching || this.actions.isDealing ? null : seat.game,
    );
    const side = h("aside", { class: "side", "aria-label": "The race" }, this.rivals.element);
    this.openChat = () => {
      const box = dialog(
        "Chat",
        chat.element,
        button("Close", () => box.close()),
      );
      box.addEventListener("close", () => signal.aborted || side.append(chat.element));
    };
    const actions = new Actions(seat, controls, this.openChat);
    this.actions = actions;
    this.side = side;
    if (!seat.isSolo && seat.room?.kind === "race") side.append(chat.element);

    listenToPointer(controls);
    listenToKeyboard(
      controls,
      {
        u: () => actions.takeBack("undo"),
        h: () => attempt(() => actions.hint()),
        f: () => actions.finish(),
      },
      signal,
    );
    const home = h(
      "a",
      { href: "/", "aria-label": seat.isSpectator ? "Home" : "Home. Your game waits for you." },
      logo(),
    );
    const felt = h("div", { class: "felt" }, this.table.element, this.#countdown);
    this.felt = felt;
    const help = button("?", showHelp, { class: "help", "aria-label": "Help" });
    const title = h("h1", { class: "unseen" }, seat.isSpectator ? "The race" : "Your game");
    fill(
      root,
      h(
        "main",
        { class: "arena" },
        h("div", { class: "hud" }, title, home, this.#figures, help, this.#ranked),
        side,
        felt,
        newsStrip(signal, this.#banner),
        actions.finishButton,
        actions.element,
      ),
    );
    document.title = "Klondike Race";

    this.#listen();
    every(200, signal, () => this.#tick());
  }

  #listen() {
    /**
     * @template {"auto_finish" | "player_finished" | "chat" | "board"} Type
     * @param {Type} type @param {(message: Events[Type]) => unknown} listener
     */
    const hear = (type, listener) =>
      connection.on(
        type,
        (message) =>
          message.code === this.seat.code && message.player.id !== connection.player.id && listener(message),
        this.signal,
      );
    let finishedByButton = "";
    hear("auto_finish", ({ player, cards }) => {
      finishedByButton = `${player.name} pressed Finish with ${cards} cards to go`;
    });
    hear("player_finished", ({ player, place, time_ms }) => {
      toast(`${finishedByButton || `${player.name} finished`}: ${ordinal(place)} in ${raceTime(time_ms)}`);
      finishedByButton = "";
    });
    hear("chat", ({ player, text }) =>
      (this.actions.buttons.chat.offsetParent ? toast : announce)(`${player.name}: ${text}`),
    );
    hear("board", ({ player, board, moves, score }) => {
      if (this.#watching?.id !== player.id || !this.#watching) return;
      const { state, faces } = this.#watching;
      const seen = adopt(board, state && faces && { state, faces });
      Object.assign(this.#watching, seen, { moves, score });
      if (state) this.table.show(seen.state, seen.faces);
      else this.table.reset(seen.state, seen.faces);
    });
  }

  /** @param {Standing} row */
  async #watch({ player }) {
    await connection.ask("watch", { player: player.id });
    this.#watching = { name: player.name, id: player.id, entry: this.seat.entries };
    this.update();
  }

  update() {
    const { seat, table } = this;
    const live = seat.game;
    table.fan = seat.room?.rules.draw ?? 1;
    if (live !== this.#shown) {
      this.#celebration.abort();
      this.#celebration = new AbortController();
      [this.#shown, this.#watching, this.#wasPlaying] = [live, null, false];
      this.#narrated = { seq: -1, cards: new Set(live?.faces) };
      const dealing = live?.game.seq === 0 && !wantsCalm();
      table.reset((live ?? EMPTY).state, (live ?? EMPTY).faces, { dealing });
      if (dealing) sound("go");
    } else if (live && this.#wasPlaying && live.game.status === "won") this.#playWin(live);
    else if (live && !this.isBusy && !this.#watching) {
      if (live.state !== table.state) table.mark("hinted", []);
      table.show(live.state, live.faces);
    }
    this.#wasPlaying = live?.game.status === "playing";
    if (live) this.#narrate(live);

    if (this.#watching && this.#watching.entry !== seat.entries) {
      this.#watching.entry = seat.entries;
      connection.send("watch", { player: this.#watching.id }).catch(() => {});
    }
    const isOutsider = !live || (seat.own?.late && live.game.status !== "won" && seat.room?.ranked);
    const mayWatch =
      seat.room?.kind === "race" &&
      !this.isBusy &&
      !this.#wasPlaying &&
      (!isOutsider || Boolean(seat.room.settings?.open_boards));
    this.side.hidden = seat.isSolo && seat.standings.length < 2;
    this.rivals.update(seat.standings, mayWatch);
    // With no cards to show, the standings take the table's place.
    const hasNoCards = !live && !this.#watching && seat.room?.phase === "racing";
    if (this.felt.classList.toggle("standings-only", hasNoCards) !== this.felt.contains(this.rivals.element))
      (hasNoCards ? this.felt : this.side).prepend(this.rivals.element);
    this.actions.update();
    const series = seat.room?.series;
    const points = seat.own ? `, ${seat.own.points} pt` : "";
    const deal =
      series && seat.room?.phase !== "finished"
        ? `Deal ${series.played + 1} of ${series.deals}${points}. `
        : "";
    const field = seat.total;
    const place = seat.own && field > MOST_SHOWN ? `${ordinal(seat.own.place)} of ${field}. ` : "";
    const round = seat.room?.deals ? `Deal ${seat.room.race} of ${seat.room.deals}. ` : "";
    this.#ranked.textContent = seat.room && place + deal + round + ownRankedNote(seat.room);
    this.#advice = this.#watching ? `Watching ${this.#watching.name}` : advice(seat, mayWatch);
    this.#tick();
  }

  /** Say what was stored, and which cards it brought to light. @param {LiveGame} live */
  #narrate({ game, state, faces, pending, lastPlayed }) {
    if (game.seq === this.#narrated.seq || pending.length > 0) return;
    const top = faces[state.piles[WASTE].at(-1) ?? -1];
    const turned = game.board.tableau
      .flatMap((column) => column.up)
      .filter((card) => !this.#narrated.cards.has(card));
    const move =
      lastPlayed === "draw" ? "" : lastPlayed ? `${withSuits(lastPlayed)}.` : "The cards are dealt.";
    announce(
      [
        move,
        ...turned.map((card) => `Turned over the ${cardName(card)}.`),
        `Waste: ${top ? cardName(top) : "empty"}.`,
      ].join(" "),
    );
    this.#narrated = { seq: game.seq, cards: new Set(faces) };
  }

  /** @param {LiveGame} live */
  async #playWin(live) {
    this.isBusy = true;
    const steps = wantsCalm() || document.hidden ? [] : live.finale.splice(0);
    for (const state of [...steps, live.state]) {
      if (this.#shown !== live || this.signal.aborted) break;
      this.table.show(state, live.faces);
      sound("home");
      await sleep(Math.min(FINALE_MS / steps.length, 90));
    }
    sound("win");
    await sleep(300);
    if (this.#shown === live) await celebrate(this.table, this.#celebration.signal);
    this.isBusy = false;
    this.seat.onChange();
  }

  #tick() {
    const { room, game: live } = this.seat;
    const now = connection.now();
    const count =
      room?.phase === "countdown" ? Math.max(Math.ceil(((room.starts_at ?? 0) - now) / 1000), 1) : null;
    this.#drawCountdown(count, () => [count && h("span", {}, count)]);

    const game = live?.game;
    const elapsed =
      (this.#watching ? null : game?.time_ms) ?? now - (game?.starts_at ?? room?.starts_at ?? now);
    const left = (game?.ends_at ?? room?.ends_at ?? Infinity) - now;
    const news = firstMoveWarning(this.seat, elapsed) || this.#advice;
    this.#drawBanner(news, () => [news]);
    const passes = live?.state.passesLeft;
    const figures = {
      Time: clock(elapsed),
      Moves: this.#watching?.moves ?? (game ? game.moves + live.pending.length : 0),
      Score: this.#watching?.score ?? game?.score ?? 0,
      ...(typeof passes === "number" && { Redeals: passes }),
      ...(left < LOW_ON_TIME_MS && room?.phase === "racing" && { "Ends in": clock(left) }),
    };
    this.#drawFigures(figures, () => [stats(figures)]);
  }
}
