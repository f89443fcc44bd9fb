// A tournament's page. It listens to the room without a seat, and sits down when a deal is about to start.

/** @import {Room, Tournament, TournamentPage} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { every, fill, h, region, saveFile } from "../core/dom.js";
import { clock, counted, localTime, rulesText, span } from "../core/format.js";
import { go } from "../core/router.js";
import { copy, csvButton, shareable, streamButton } from "../core/sharing.js";
import { allowChime } from "../core/sound.js";
import { attempt, button, confirmed, ensureName, page, pager, panel } from "../core/widgets.js";
import { parPath } from "../room/par.js";
import { commitmentCheck } from "../room/results.js";
import { Rivals } from "../room/rivals.js";
import { Seat } from "../room/seat.js";
import { dealReplays, podium, pointsChart, seasonPanel, standingsTable } from "./table.js";

const PAGE = 20;
/** Of two tabs the later gets the seat, so the one in sight goes last. */
const VISIBLE_TAB_WAITS_MS = 400;

/** @param {Visit} visit */
export async function tournamentScreen({ root, signal, part }) {
  const read = (offset = 0) =>
    connection.ask("tournament", { tournament: part, offset, limit: PAGE, watch: true });
  signal.addEventListener("abort", () => {
    connection.send("tournament", { tournament: part, limit: 0, watch: false }).catch(() => {});
    connection.send("step_out").catch(() => {});
  });
  let shown = await read();
  if (signal.aborted) return;
  const { id } = shown.tournament;
  const [top, now, table, chart, about] = [panel(""), panel("This deal"), panel(""), panel(""), panel("")];
  const [drawTop, drawTable, drawChart, drawAbout] = [top, table, chart, about].map(region);
  const [countdown, rivals] = [h("strong", { role: "timer" }), new Rivals(() => {})];
  const season = shown.tournament.edition === null ? null : seasonPanel(shown.tournament);
  const seat = new Seat(id, signal, update);
  seat.isSpectator = true;
  let [isSittingDown, wasPhase] = [false, shown.tournament.phase];
  now.append(rivals.element);
  fill(
    root,
    ...page(
      shown.tournament.name,
      top,
      h("div", { class: "columns" }, table, now, chart, season?.element, about),
    ),
  );
  root.addEventListener("click", allowChime, { once: true });

  /** @param {TournamentPage} next */
  function show(next) {
    if (next.tournament.id !== id) return;
    shown = next;
    if (season && wasPhase !== next.tournament.phase) attempt(() => season.show());
    wasPhase = next.tournament.phase;
    update();
  }

  function update() {
    if (signal.aborted) return;
    if (seat.removal?.reason === "club") return go(`/t/${id}`, { replace: true });
    const { tournament, standings, you, offset, total, may_organise } = shown;
    const [{ room }, isFinished] = [seat, tournament.phase === "finished"];
    const current = currentDeal(tournament, room);
    const isDone =
      Boolean(you?.results[current.number - 1]) || ["resigned", "timed_out"].includes(seat.own?.status ?? "");
    const state = {
      isEntered: Boolean(you),
      isOut: Boolean(you?.disqualified),
      isDone,
      isBegun: seat.own?.status === "playing",
      isOpen: current.isOpen,
    };
    const best = isFinished && offset === 0 ? standings.slice(0, 6) : null;
    root
      .querySelector("h1")
      ?.replaceChildren(
        h("bdi", {}, tournament.name),
        tournament.edition === null ? "" : ` #${tournament.edition}`,
      );
    drawTop([{ ...tournament, entrants: 0 }, current.number, state, may_organise, best], () => [
      best && podium(best),
      h("p", {}, ...status(tournament, current, countdown)),
      h(
        "div",
        { class: "row" },
        ...playerButtons(tournament, state, refresh),
        ...sharing(tournament, may_organise),
      ),
      you &&
        !isFinished &&
        tournament.open_s === null &&
        h("p", { class: "note" }, "You are signed up. Keep this page open: it takes you to the table."),
    ]);
    drawTable([standings, you, total, tournament.phase, tournament.timetable, may_organise], () => [
      h(
        "h2",
        {},
        isFinished
          ? "Final table"
          : tournament.phase === "running"
            ? "Table so far"
            : counted(total, "player"),
      ),
      total > 0 ? standingsTable(shown) : h("p", { class: "note" }, "Nobody has signed up yet."),
      pager(offset, PAGE, total, async (at) => show(await read(at))),
      total > 0 && h("div", { class: "row" }, ...dealReplays(shown), csvButton(`/tournaments/${id}.csv`)),
    ]);
    drawChart([standings, you], () => [h("h2", {}, "Points"), pointsChart(shown)]);
    chart.hidden = chart.children.length < 2;
    drawAbout({ ...tournament, entrants: 0 }, () => terms(tournament));
    now.hidden = room?.phase !== "racing" || seat.standings.length === 0;
    rivals.update(seat.standings.slice(0, PAGE), false);
    if (room?.phase === "countdown" && you && !you.disqualified && !isSittingDown) {
      isSittingDown = true;
      const sitDown = () => signal.aborted || go(`/r/${id}`, { replace: true });
      if (document.hidden) sitDown();
      else setTimeout(sitDown, VISIBLE_TAB_WAITS_MS);
    }
  }

  async function refresh() {
    if (shown.tournament.phase !== "cancelled") await seat.enter();
    if (!signal.aborted) show(await read(shown.offset));
  }

  connection.on("tournament", show, signal);
  connection.on("welcome", () => attempt(async () => show(await read(shown.offset))), signal);
  every(500, signal, () => {
    const left = currentDeal(shown.tournament, seat.room).until - connection.now();
    countdown.textContent =
      left > 2 * 86_400_000 ? counted(Math.floor(left / 86_400_000), "day") : clock(left);
  });
  if (shown.tournament.phase === "scheduled" || shown.tournament.phase === "running") await seat.enter();
  update();
}

/** The deal that is open, or else the next. @param {Tournament} tournament @param {Room | null} room */
function currentDeal({ timetable }, room) {
  const reached = room
    ? room.race + (room.phase === "finished" ? 1 : 0)
    : timetable.filter(({ seed }) => seed).length + 1;
  const [number, isOpen] = [Math.min(reached, timetable.length), room?.phase === "racing"];
  return { number, isOpen, until: timetable[number - 1][isOpen ? "ends_at" : "opens_at"] };
}

/** @param {Tournament} tournament @param {{number: number, isOpen: boolean}} current @param {HTMLElement} countdown */
function status(tournament, { number, isOpen }, countdown) {
  const { phase, deals, starts_at, ends_at, next } = tournament;
  const onward = next !== null && h("a", { href: `/t/${next}` }, "The next one");
  if (phase === "cancelled") return ["This tournament was cancelled."];
  if (phase === "finished") return [`It ended on ${localTime(ends_at)}. `, onward];
  if (phase === "scheduled") return [`It starts on ${localTime(starts_at)}, in `, countdown, "."];
  return [`Deal ${number} of ${deals} ${isOpen ? "ends" : "starts"} in `, countdown, ". ", onward];
}

/** @param {Tournament} tournament @param {{isEntered: boolean, isOut: boolean, isDone: boolean, isBegun: boolean, isOpen: boolean}} state @param {() => unknown} refresh */
function playerButtons(
  { id, phase, open_s, time_limit_s },
  { isEntered, isOut, isDone, isBegun, isOpen },
  refresh,
) {
  if (phase === "finished" || phase === "cancelled") return [];
  if (isOut) return [h("p", { class: "failed" }, "The organiser has disqualified you.")];
  const enter = async () => {
    await ensureName();
    return connection.ask("join_tournament", { tournament: id });
  };
  const play = async () => {
    const { game } = await enter();
    if (!game && open_s !== null) {
      const terms = h(
        "p",
        {},
        `You have one attempt. Its clock runs for up to ${span(time_limit_s)}, even if you leave, and stops when the deal closes.`,
      );
      if (!(await confirmed("Start the clock?", "Start", terms))) return refresh();
      await connection.ask("start");
    }
    go(`/r/${id}`, { replace: true });
  };
  const withdraw = async () => {
    await connection.ask("join_tournament", { tournament: id });
    await connection.ask("leave");
    await refresh();
  };
  if (isOpen && isDone) return [h("p", {}, "You have played this deal.")];
  if (isOpen) return [button(isBegun ? "Continue your game" : "Play this deal", play, { class: "primary" })];
  if (!isEntered) return [button("Sign up", () => enter().then(refresh), { class: "primary" })];
  return [phase === "scheduled" && button("Withdraw", withdraw)];
}

/** @param {Tournament} tournament @param {boolean} mayOrganise */
function sharing({ id, phase, repeat_days }, mayOrganise) {
  const addToCalendar = async () => {
    const { text } = await connection.ask("calendar", { tournament: id, site: shareable("") });
    saveFile("klondike-tournament.ics", new Blob([text], { type: "text/calendar" }));
  };
  const cancel = async () => {
    const terms = repeat_days !== null && h("p", {}, "That ends the league too.");
    if (await confirmed("Call off this tournament?", "Call it off", terms))
      await connection.ask("cancel_tournament", { tournament: id });
  };
  const isAhead = phase === "scheduled";
  return [
    button("Copy link", () => copy(shareable(`/t/${id}`))),
    (isAhead || phase === "running") && streamButton(id),
    isAhead && button("Add to calendar", addToCalendar),
    isAhead && mayOrganise && h("a", { class: "button", href: `/schedule?edit=${id}` }, "Edit"),
    isAhead && mayOrganise && button("Call it off", cancel, { class: "quiet" }),
  ];
}

/** @param {Tournament} tournament */
function terms({
  deals,
  rules,
  time_limit_s,
  open_s,
  break_s,
  drop_worst,
  entry,
  repeat_days,
  organiser,
  club,
  club_name,
  timetable,
}) {
  const sentences = [
    `${counted(deals, "deal")}. ${rulesText(rules)}. Up to ${span(time_limit_s)} for a game.`,
    open_s
      ? `Each deal is open for ${span(open_s)}, in your own time.`
      : `All start together${deals > 1 ? `, with ${span(break_s)} between deals` : ""}.`,
    { anyone: "", bots: "It is for bots.", signed_in: "It is for signed-in players." }[entry],
    repeat_days && `It recurs after ${span(repeat_days * 86_400)}.`,
  ];
  const proofs = timetable.map(({ opens_at, seed, commitment }, index) =>
    h(
      "div",
      {},
      h("h3", {}, `Deal ${index + 1}, ${localTime(opens_at)}`),
      ...(seed === null
        ? [h("p", { class: "note code" }, `SHA-256 ${commitment}`)]
        : [...commitmentCheck(seed, commitment), h("a", { href: parPath({ seed, rules }) }, "See its par")]),
    ),
  );
  return [
    h("h2", {}, "How it works"),
    h("p", {}, sentences.filter(Boolean).join(" ")),
    h(
      "p",
      { class: "note" },
      "A deal gives as many points as played it, less one for each who did better. ",
      drop_worst > 0 && `Your worst ${drop_worst === 1 ? "deal does" : `${drop_worst} deals do`} not count. `,
      "Ties go by most wins, least time in them, and most cards.",
    ),
    h(
      "p",
      { class: "note" },
      organiser && h("span", {}, "Organised by ", h("bdi", {}, organiser.name), ". "),
      club &&
        h("span", {}, "For the members of ", h("a", { href: `/club/${club}` }, h("bdi", {}, club_name)), "."),
    ),
    h("details", {}, h("summary", {}, "The deals are fixed, and secret from the organiser too"), ...proofs),
  ];
}
