// The table in a room, with its clock, its rivals and its buttons.

/** @import {Events, Standing} from "protocol" */
/** @import {LiveGame} from "../game/live-game.js" */
/** @import {Faces, Piles} from "../game/piles.js" */
/** @import {Chat} from "./chat.js" */
/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { every, h, sleep } from "../core/dom.js";
import { draw, keep } from "../core/draw.js";
import { clock, countOf, facts, ordinal } from "../core/format.js";
import { newsStrip } from "../core/notices.js";
import { logo, setTitle } from "../core/page.js";
import { ownRankedNote } from "../core/people.js";
import { preferences, remember, wantsCalm } from "../core/preferences.js";
import { sound } from "../core/sound.js";
import { attempt, button, closeButton, dialog, stats } from "../core/widgets.js";
import { t } from "../core/words.js";
import { adopt } from "../game/piles.js";
import { celebrate } from "../table/celebration.js";
import { Controls } from "../table/controls.js";
import { listenToKeyboard } from "../table/keyboard.js";
import { listenToPointer } from "../table/pointer.js";
import { Table } from "../table/table.js";
import { Actions } from "./actions.js";
import { advice, firstMoveWarning } from "./advice.js";
import { Narrator, tellOfOthers } from "./narration.js";
import { MOST_SHOWN, rivalsList } from "./rivals.js";
import { Track } from "./track.js";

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
  /** @type {Narrator | null} */
  #narrator = null;
  #wasPlaying = false;
  #isChatOpen = false;
  #celebration = new AbortController();
  /** @type {{name: string, id: string, state?: Piles, faces?: Faces, moves?: number, score?: number | null, entry: number} | null} */
  #watching = null;
  #track = new Track();
  #figures = h("div");
  #banner = h("div", { class: "banner", role: "status" });
  #countdown = h("div", { class: "countdown", role: "timer" });
  #news;

  /** @param {HTMLElement} root @param {Seat} seat @param {Chat} chat @param {AbortSignal} signal */
  constructor(root, seat, chat, signal) {
    this.root = root;
    this.seat = seat;
    this.chat = chat;
    this.signal = signal;
    this.table = new Table(signal);
    this.#news = newsStrip(signal, this.#banner);
    this.controls = new Controls(this.table, () => (this.#watching || seat.isDealing ? null : seat.game));
    const actions = new Actions(seat, this.controls, () => this.openChat());
    this.actions = actions;
    listenToPointer(this.controls);
    const shortcuts = {
      u: () => actions.takeBack("undo"),
      r: () => actions.redo(),
      h: () => attempt(() => actions.hint()),
      f: () => actions.finish(),
      p: () => attempt(() => actions.pause()),
    };
    listenToKeyboard(this.controls, shortcuts, signal);
    tellOfOthers(seat, () => chat.element.offsetParent !== null, signal);
    connection.on("board", (message) => this.#takeBoard(message), signal);
    setTitle("");
    this.#draw(); // the table needs its size before the deal
    every(200, signal, () => this.#tick());
  }

  openChat() {
    this.#isChatOpen = true;
    this.#draw();
    dialog(t("Chat"), this.chat.element, closeButton()).addEventListener("close", () => {
      this.#isChatOpen = false;
      if (!this.signal.aborted) this.#draw();
    });
  }

  /** @param {Events["board"]} message */
  #takeBoard({ player, board, moves, score }) {
    if (this.#watching?.id !== player.id || !this.#watching) return;
    const { state, faces } = this.#watching;
    const seen = adopt(board, state && faces && { state, faces });
    Object.assign(this.#watching, seen, { moves, score });
    if (state) this.table.show(seen.state, seen.faces);
    else this.table.reset(seen.state, seen.faces);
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
    if (live !== this.#shown) this.#begin(live);
    else if (live && this.#wasPlaying && live.game.status === "won") this.#playWin(live);
    else if (live && !this.isBusy && !this.#watching) {
      if (live.state !== table.state) table.mark("hinted", []);
      table.show(live.state, live.faces);
    }
    this.#wasPlaying = live?.game.status === "playing";
    this.#narrator?.catchUp();
    if (this.#watching && this.#watching.entry !== seat.entries) {
      this.#watching.entry = seat.entries;
      connection.send("watch", { player: this.#watching.id }).catch(() => {});
    }
    this.#track.note(seat.standings);
    this.#draw();
    this.#tick();
    this.controls.catchUp();
  }

  /** @param {LiveGame | null} live */
  #begin(live) {
    this.#celebration.abort();
    this.#celebration = new AbortController();
    [this.#shown, this.#watching, this.#wasPlaying] = [live, null, false];
    this.#narrator = live && new Narrator(live);
    const dealing = live?.game.seq === 0 && !wantsCalm();
    this.table.reset((live ?? EMPTY).state, (live ?? EMPTY).faces, { dealing });
    if (dealing) sound("go");
    if (live && preferences.isNew) remember({ isNew: false });
  }

  get #mayWatch() {
    const { room, game: live, own } = this.seat;
    const isOutsider = !live || (own?.late && live.game.status !== "won" && room?.ranked);
    const isFree = room?.kind === "race" && !this.isBusy && live?.game.status !== "playing";
    return isFree && (!isOutsider || Boolean(room.settings?.open_boards));
  }

  #draw() {
    const { seat, table } = this;
    const isPaused = Boolean(seat.game?.game.paused_at);
    const watch = this.#mayWatch ? (/** @type {Standing} */ row) => this.#watch(row) : null;
    // With no cards to show, the race itself takes the table's place.
    const hasNoCards = !seat.game && !this.#watching && seat.room?.phase === "racing";
    table.element.hidden = isPaused || hasNoCards;
    const home = seat.isSpectator ? t("Home") : t("Home. Your game waits for you.");
    const hud = h(
      "div",
      { class: "hud" },
      h("h1", { class: "unseen" }, seat.isSpectator ? t("The race") : t("Your game")),
      h("a", { href: "/", "aria-label": home }, logo()),
      keep(this.#figures),
      button("?", async () => (await import("../screens/help.js")).showHelp(), {
        class: "help",
        "aria-label": t("Help"),
      }),
      h("p", { class: "ranked-note" }, this.#situation()),
    );
    const side = h(
      "section",
      {
        class: "side",
        "aria-label": t("The race"),
        hidden: hasNoCards
          ? seat.isSpectator && seat.chat.length === 0
          : seat.isSolo && seat.standings.length < 2,
      },
      !hasNoCards && rivalsList(seat.standings, { watch, isGrowing: seat.room?.kind !== "race" }),
      seat.hasChat && !this.#isChatOpen && keep(this.chat.element),
    );
    const felt = h(
      "div",
      { class: "felt" },
      keep(table.element),
      hasNoCards && this.#track.view(seat.standings, watch),
      isPaused &&
        h(
          "div",
          { class: "paused" },
          h("h2", {}, t("Paused")),
          h("p", {}, t("The cards are hidden, and your clock stands still.")),
        ),
      keep(this.#countdown),
    );
    draw(this.root, h("main", { class: "arena" }, hud, side, felt, keep(this.#news), ...this.actions.view()));
  }

  #situation() {
    const { room, own, total } = this.seat;
    if (!room) return "";
    const series = room.phase !== "finished" && room.series;
    return facts(
      own && total > MOST_SHOWN && t("{place} of {total}", { place: ordinal(own.place), total }),
      series && t("Deal {deal} of {deals}", { deal: series.played + 1, deals: series.deals }),
      series && own && countOf.shortPoints(own.points ?? 0),
      room.deals && t("Deal {deal} of {deals}", { deal: room.race, deals: room.deals }),
      ownRankedNote(room),
    );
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
    const count = room?.phase === "countdown" && Math.max(Math.ceil(((room.starts_at ?? 0) - now) / 1000), 1);
    draw(this.#countdown, count && h("span", { "data-key": count }, count));

    const game = live?.game;
    const own = this.#watching ? null : game;
    const takenOff = own ? (own.credit_ms ?? 0) + (own.paused_ms ?? 0) : (room?.paused_ms ?? 0);
    const elapsed =
      own?.time_ms ?? (own?.paused_at ?? now) - (game?.starts_at ?? room?.starts_at ?? now) - takenOff;
    const left = (game?.ends_at ?? room?.ends_at ?? Infinity) - now;
    const watched = this.#watching && t("Watching {name}", { name: this.#watching.name });
    draw(this.#banner, firstMoveWarning(this.seat, elapsed) || watched || advice(this.seat, this.#mayWatch));
    const [passes, hasCards] = [live?.state.passesLeft, !this.seat.isSpectator || Boolean(this.#watching)];
    draw(
      this.#figures,
      stats(
        [t("Time"), clock(elapsed)],
        hasCards && [t("Moves"), this.#watching?.moves ?? (game ? game.moves + live.pending.length : 0)],
        hasCards && [t("Score"), h("bdi", {}, this.#watching?.score ?? game?.score ?? 0)],
        typeof passes === "number" && [t("Redeals"), passes],
        left < LOW_ON_TIME_MS && room?.phase === "racing" && [t("Ends in"), clock(left)],
      ),
    );
  }
}
