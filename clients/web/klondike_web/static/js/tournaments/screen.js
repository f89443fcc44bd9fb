// A tournament's page. It listens to the room without a seat, and sits down when a deal is about to start.

/** @import {Room, Tournament, TournamentPage} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { h, saveFile } from "../core/dom.js";
import { keep } from "../core/draw.js";
import { countOf, dateAndTime, facts, localTime, span } from "../core/format.js";
import { Live } from "../core/live.js";
import { columns, plainPage } from "../core/page.js";
import { ensureName } from "../core/people.js";
import { go } from "../core/router.js";
import { copy, csvButton, shareable, streamButton } from "../core/sharing.js";
import { allowChime } from "../core/sound.js";
import { button, confirmed, countdown, note, panel, row } from "../core/widgets.js";
import { rich, t } from "../core/words.js";
import { reportButton } from "../moderation/menu.js";
import { Chat } from "../room/chat.js";
import { moment, podium } from "../room/outcome.js";
import { rivalsList } from "../room/rivals.js";
import { Seat } from "../room/seat.js";
import { numberOf } from "./list.js";
import { organiserPanel } from "./organiser.js";
import { dealReplays, pointsPanel, seasonPanel, standingsTable } from "./table.js";
import { chooseSide, teamsPanel } from "./teams.js";
import { termsPanel } from "./terms.js";

const PAGE = 20;
/** Of two tabs the later gets the seat, so the one in sight goes last. */
const VISIBLE_TAB_WAITS_MS = 400;

/** @param {Visit} visit */
export function tournamentScreen(visit) {
  const { root, signal, part } = visit;
  /** @type {Seat | undefined} */
  let seat;
  /** @type {Chat | undefined} */
  let chat;
  let isSittingDown = false;
  signal.addEventListener("abort", () => connection.send("step_out").catch(() => {}));
  root.addEventListener("click", allowChime, { once: true });

  /** @param {TournamentPage} shown */
  function listen({ tournament: { id, phase }, you, barred }) {
    if (!seat) {
      seat = new Seat(id, signal, () => screen.redraw());
      seat.isSpectator = true;
      if (phase !== "cancelled") seat.enter();
    }
    if (seat.room?.phase === "countdown" && you && !barred && !isSittingDown) {
      isSittingDown = true;
      const sitDown = () => signal.aborted || go(`/r/${id}`, { replace: true });
      if (document.hidden) sitDown();
      else setTimeout(sitDown, VISIBLE_TAB_WAITS_MS);
    }
    return seat;
  }

  const screen = new Live(visit, async (live) => {
    const first = await live.read("tournament", { tournament: part, offset: 0, limit: PAGE });
    const { tournament, total } = first;
    const onlooker = listen(first);
    const table = await live.paged("table", PAGE, async (offset) => {
      const shown = await live.read("tournament", { tournament: part, offset, limit: PAGE });
      return [[total > 0 ? standingsTable(shown) : note(t("Nobody has signed up yet."))], total];
    });
    const titles = { finished: t("Final table"), running: t("Table so far") };
    const name = tournament.name + numberOf(tournament);
    const isDealOpen = onlooker.room?.phase === "racing" && tournament.phase === "running";
    const racing = isDealOpen ? onlooker.standings.slice(0, PAGE) : [];
    const isInside = first.may_organise || (first.you && !first.barred);
    chat ??= new Chat(onlooker);
    chat.update();
    return plainPage(
      name,
      heading(name, first, onlooker),
      columns(
        noticeBoard(tournament),
        tournament.team_size && (await teamsPanel(live, first)),
        panel(
          titles[/** @type {keyof typeof titles} */ (tournament.phase)] ?? countOf.players(total),
          ...table,
          total > 0 && row(...dealReplays(first), csvButton(`/tournaments/${tournament.id}.csv`)),
        ),
        racing.length > 0 && panel(t("This deal"), rivalsList(racing)),
        first.may_organise && tournament.phase !== "cancelled" && organiserPanel(first, isDealOpen),
        isInside && tournament.phase !== "cancelled" && panel(t("Chat"), keep(chat.element)),
        pointsPanel(first),
        tournament.edition !== null && (await seasonPanel(live, tournament)),
        termsPanel(tournament),
      ),
    );
  });
  return screen.redraw();
}

/** @param {string} name @param {TournamentPage} shown @param {Seat} seat */
function heading(name, shown, seat) {
  const { tournament, standings, you, may_organise } = shown;
  const best = standings
    .filter(({ points }) => points > 0)
    .map((row) => ({ ...row, result: countOf.points(row.points) }));
  const isAhead = tournament.phase === "scheduled" || tournament.phase === "running";
  const current = currentDeal(tournament, seat.room);
  const later = afterThat(tournament, current);
  const [first, second] = tournament.phase === "finished" ? shown.teams : [];
  const winner = first?.points > 0 && second?.place !== 1 && first;
  return moment(
    h("bdi", {}, name),
    tournament.phase === "finished" && (best.length > 0 ? podium(best) : h("p", {}, t("Nobody played."))),
    winner &&
      h("p", { class: "margin" }, ...rich("{club} won the match.", { club: h("bdi", {}, winner.name) })),
    h("p", { class: "margin" }, ...status(tournament, current)),
    later.length > 0 && h("p", {}, ...later),
    isAhead && row(...playerButtons(shown, seat)),
    row(...sharing(tournament, may_organise)),
    you &&
      !shown.barred &&
      isAhead &&
      tournament.open_s === null &&
      note(t("You are signed up. Keep this page open: it takes you to the table.")),
  );
}

/** The deal that is open, or else the next. @param {Tournament} tournament @param {Room | null} room */
function currentDeal({ timetable }, room) {
  const reached = room
    ? room.race + (room.phase === "finished" ? 1 : 0)
    : timetable.filter(({ seed }) => seed).length + 1;
  const [deal, isOpen] = [Math.min(reached, timetable.length), room?.phase === "racing"];
  return { deal, isOpen, until: timetable[deal - 1][isOpen ? "ends_at" : "opens_at"] };
}

/** What comes next, and when. @param {Tournament} tournament @param {ReturnType<typeof currentDeal>} current */
function status({ phase, deals, starts_at, ends_at, timetable, paused, skipped }, { deal, isOpen, until }) {
  const values = { deal, deals, time: countdown(until) };
  if (phase === "cancelled")
    return [skipped ? t("This one is skipped.") : t("This tournament was cancelled.")];
  if (phase === "finished") return [t("It ended on {date}.", { date: localTime(ends_at) })];
  if (phase === "scheduled")
    return rich("It starts on {date}, in {time}.", { ...values, date: localTime(starts_at) });
  if (isOpen) return rich("Deal {deal} of {deals} ends in {time}.", values);
  if (paused)
    return rich("It is paused. Deal {deal} starts when the organiser resumes, or else in {time}.", values);
  if (timetable[deal - 1].commitment === null && until < connection.now()) return [t("Looking for a deal…")];
  return rich("Deal {deal} of {deals} starts in {time}.", values);
}

/** @param {Tournament} tournament @param {ReturnType<typeof currentDeal>} current */
function afterThat({ phase, timetable, paused, open_s, next, next_at }, { deal, isOpen }) {
  if (phase === "running" && isOpen && deal < timetable.length) {
    const values = { deal: deal + 1, time: countdown(timetable[deal].opens_at) };
    if (paused) return [t("Then it is paused, until the organiser resumes.")];
    return open_s
      ? rich("Deal {deal} opens in {time}.", values)
      : rich("Deal {deal} starts in {time} at the latest.", values);
  }
  if (!next) return [];
  const link = h("a", { href: `/t/${next}` }, t("The next tournament"));
  return next_at && next_at > connection.now()
    ? rich("{link} starts in {time}.", { link, time: countdown(next_at) })
    : [link];
}

/** The organiser's notice, and what they have done. @param {Tournament} tournament */
function noticeBoard({ notice, rulings }) {
  const done = rulings.toReversed().map(({ at, message }) => note(facts(dateAndTime(at), message)));
  return (
    (notice || done.length > 0) &&
    panel(
      t("From the organiser"),
      notice && h("p", { class: "said" }, h("bdi", {}, notice)),
      ...done.slice(0, 3),
      done.length > 3 && h("details", {}, h("summary", {}, t("Earlier")), ...done.slice(3)),
    )
  );
}

/** @param {TournamentPage} shown @param {Seat} seat */
function playerButtons(shown, seat) {
  const { tournament, you, barred } = shown;
  const { id, phase, open_s, time_limit_s } = tournament;
  const { deal, isOpen } = currentDeal(tournament, seat.room);
  if (barred) return [h("p", {}, barred)];
  const enter = async () => {
    await ensureName();
    return connection.ask("join_tournament", { tournament: id, club: await chooseSide(shown) });
  };
  const play = async () => {
    const { game } = await enter();
    if (!game && open_s !== null) {
      const terms = t(
        "You have one attempt. Its clock runs for up to {time}, even if you leave, and stops when the deal closes.",
        { time: span(time_limit_s) },
      );
      if (!(await confirmed(t("Start the clock?"), t("Start"), terms))) return seat.enter();
      await connection.ask("start");
    }
    go(`/r/${id}`, { replace: true });
  };
  const withdraw = async () => {
    await connection.ask("join_tournament", { tournament: id });
    await connection.ask("leave");
    await seat.enter();
  };
  const isDone = you?.results[deal - 1] || ["resigned", "timed_out"].includes(seat.own?.status ?? "");
  if (isOpen && isDone) return [h("p", {}, t("You have played this deal."))];
  if (isOpen)
    return [
      button(seat.own?.status === "playing" ? t("Continue your game") : t("Play this deal"), play, {
        class: "primary",
      }),
    ];
  if (!you) return [button(t("Sign up"), () => enter().then(() => seat.enter()), { class: "primary" })];
  return [phase === "scheduled" && button(t("Withdraw"), withdraw)];
}

/** @param {Tournament} tournament @param {boolean} mayOrganise */
function sharing({ id, phase }, mayOrganise) {
  const addToCalendar = async () => {
    const { text } = await connection.ask("calendar", { tournament: id, site: shareable("") });
    saveFile("klondike-tournament.ics", new Blob([text], { type: "text/calendar" }));
  };
  const isAhead = phase === "scheduled";
  return [
    button(t("Copy link"), () => copy(shareable(`/t/${id}`)), { class: "quiet" }),
    (isAhead || phase === "running") && streamButton(id),
    isAhead && button(t("Add to calendar"), addToCalendar, { class: "quiet" }),
    !mayOrganise && reportButton(t("Report this tournament"), { tournament: id }),
  ];
}
