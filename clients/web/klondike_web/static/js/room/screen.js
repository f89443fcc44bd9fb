// A room: the lobby, the table or the results, whichever its state calls for.

/** @import {Visit} from "../core/router.js" */
/** @import {Refusal} from "../../kit/connection.js" */
import { connection } from "../core/connection.js";
import { fill } from "../core/dom.js";
import { draw } from "../core/draw.js";
import { inLineWith, roomCodeIn } from "../core/format.js";
import { inPlainWords, toast } from "../core/notices.js";
import { page, problemPage } from "../core/page.js";
import { ensureName, hasName } from "../core/people.js";
import { go } from "../core/router.js";
import { allowChime, callBack } from "../core/sound.js";
import { button, panel, row } from "../core/widgets.js";
import { sentences, t } from "../core/words.js";
import { Arena } from "./arena.js";
import { Chat } from "./chat.js";
import { lobby } from "./lobby.js";
import { results } from "./results.js";
import { Seat } from "./seat.js";

/** @param {Visit} visit */
export async function roomScreen({ root, signal, part, query }) {
  const code = roomCodeIn(part);
  const mustAskName = !["watch", "solo", "quick"].some((kind) => query.has(kind));
  fill(root, ...page(""));
  if (mustAskName) await checkBeforeNaming(code, signal);
  if (signal.aborted) return;
  const seat = new Seat(code, signal, update);
  const chat = new Chat(seat);
  /** @type {{name: string, race?: number, leaving: AbortController, update: () => void} | undefined} */
  let view;
  /** @type {Arena | undefined} */
  let arena;
  /** @type {number | undefined} */
  let calledFor;

  function wanted() {
    const { room, removal, game } = seat;
    if (removal || !room) return "outside";
    if (room.kind === "daily" || room.kind === "challenge")
      return game?.game.status === "playing" || arena?.isBusy ? "arena" : room.kind;
    if (room.kind === "tournament") {
      const isAtTable = game?.game.status === "playing" || arena?.isBusy || room.phase === "countdown";
      return isAtTable && !seat.isSpectator ? "arena" : "tournament";
    }
    if (room.phase === "lobby") return "lobby";
    return room.phase === "finished" && !arena?.isBusy && !seat.isDealing ? "results" : "arena";
  }

  /** @param {string} name @param {AbortSignal} leaving */
  function open(name, leaving) {
    fill(root);
    arena = name === "arena" ? new Arena(root, seat, chat, leaving) : undefined;
    if (arena) return arena.update.bind(arena);
    if (name === "lobby") return () => draw(root, ...lobby(seat, chat));
    if (name === "results") return results(root, seat, chat, leaving);
    if (name === "outside") return () => draw(root, ...outside(seat));
    const daily = `/daily?draw=${seat.room?.rules.draw}&date=${seat.room?.date}`;
    go(name === "daily" ? daily : `/${name === "challenge" ? "c" : "t"}/${seat.code}`, { replace: true });
    return () => {};
  }

  /** @param {Refusal} [refusal] */
  function update(refusal) {
    if (signal.aborted) return;
    if (refusal) toast(inPlainWords(refusal));
    arena?.update(); // first, since a win makes it busy
    const [name, race] = [wanted(), seat.room?.race];
    if (name !== view?.name || (name === "results" && race !== view.race)) {
      const wasTyping = document.activeElement === chat.input && chat.input?.value !== "";
      view?.leaving.abort();
      const leaving = new AbortController();
      signal.addEventListener("abort", () => leaving.abort(), { signal: leaving.signal });
      view = { name, race, leaving, update: open(name, leaving.signal) };
      view.update();
      if (wasTyping && chat.input?.offsetParent === null) arena?.openChat();
      if (wasTyping) chat.input?.focus(); // or the rest of the line would be played as moves
    } else if (!arena) view.update();
    chat.update();
    const isStarting = seat.room?.phase === "countdown" || seat.game?.game.seq === 0;
    if (isStarting && name === "arena" && !seat.isSpectator && calledFor !== race) {
      calledFor = race;
      callBack(t("▶ Your race is starting!"));
    }
  }

  connection.on(
    "waiting",
    ({ code, others }) =>
      code === seat.code && toast(sentences(t("Looking for a deal…"), inLineWith(others))),
    signal,
  );
  root.addEventListener("click", allowChime, { once: true });
  seat.isSpectator = query.has("watch");
  if (mustAskName) await ensureName();
  // Walking away is like losing the connection: the seat and the game wait, unless no rival will.
  signal.addEventListener("abort", () => {
    const isCancel = seat.room?.quick && seat.room.phase === "countdown";
    if (!seat.removal) connection.send(isCancel ? "leave" : "step_out").catch(() => {});
  });
  await seat.enter();
}

/** A wrong code is told before a name is asked for. Any other trouble is left to the real join.
 * @param {string} code @param {AbortSignal} signal */
async function checkBeforeNaming(code, signal) {
  await connection.ready();
  if (hasName() || signal.aborted) return;
  const [joined] = await Promise.allSettled([
    connection.send("join", { code, spectate: true }),
    connection.send("step_out"),
  ]);
  if (joined.status === "rejected" && joined.reason.code === "room_not_found") throw joined.reason;
}

/** @param {Seat} seat */
function outside(seat) {
  const { reason, message } = seat.removal ?? { reason: "", message: "" };
  if (reason === "replaced") {
    const back = button(t("Play here"), () => seat.enter(), { class: "primary" });
    return page(
      t("Playing elsewhere"),
      panel("", t("This game is open in another tab or on another device."), row(back)),
    );
  }
  return problemPage(
    message,
    reason === "room_full" && button(t("Watch"), () => go(`/r/${seat.code}?watch`), { class: "primary" }),
  );
}
