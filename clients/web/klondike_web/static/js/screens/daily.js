/** @import {Daily, Leaderboard, OpenGame} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { every, fill, h } from "../core/dom.js";
import { asDate, asDraw, clock, dayBefore, longDate, ordinal, outcome } from "../core/format.js";
import { toast } from "../core/notices.js";
import { go } from "../core/router.js";
import { copy, shareable } from "../core/sharing.js";
import { toHostPath } from "../core/site.js";
import { button, ensureName, isUnlisted, ownRankedNote, page, panel, stats, tabs } from "../core/widgets.js";
import { recoveryOffer } from "../identity/recovery.js";
import { parLine } from "../room/par.js";
import { discussionPanel } from "./discussion.js";
import { playSolo } from "./home.js";
import { DRAWS, liveBoard } from "./leaderboards.js";

const ARCHIVE_PAGE = 14;

/** @param {Visit} visit */
export async function dailyScreen({ root, signal, query }) {
  const draw = asDraw(query.get("draw"));
  const daily = await connection.ask("daily", { draw, date: asDate(query.get("date")) });
  const { games } = await connection.ask("games");
  if (signal.aborted) return;
  if (asDate(query.get("date")) && query.get("date") !== daily.date)
    toast("That date has had no daily, so here is today’s.");
  const [isToday, todays] = [daily.date === daily.today, `/daily?draw=${draw}`];
  if (isToday) history.replaceState(null, "", toHostPath(todays)); // opened again tomorrow, it shows tomorrow
  const running = games.find((game) => game.date && game.rules.draw === draw);
  const [next, place] = [h("span"), h("span")];
  const today = panel(
    longDate(daily.date),
    !isToday && h("a", { class: "button primary", href: todays }, "Today’s daily is open"),
    ...(running ? continuation(running) : standing(daily, place)),
    daily.seed && parLine({ seed: daily.seed, rules: { draw, passes: null } }, daily.attempt, signal),
    stats({ Streak: daily.streak, "Best streak": daily.best_streak, ...(isToday && { "Next daily": next }) }),
  );
  const showPlace = (/** @type {Leaderboard} */ { you, total }) => {
    if (you) place.textContent = `${ordinal(you.place)} of ${total}${isToday ? " so far" : ""}.`;
  };
  const earlier = `/daily?draw=${draw}&date=${dayBefore(daily.date)}`;
  const board = panel(
    "Leaderboard",
    liveBoard({ board: "daily", draw, date: daily.date, limit: 20 }, signal, showPlace),
    h("a", { href: earlier }, isToday ? "Yesterday’s leaderboard and discussion" : "The day before"),
  );
  const discussion = daily.revealed
    ? discussionPanel(daily.date, draw, signal)
    : panel(
        "Discussion",
        h("p", { class: "note" }, "It opens an hour after the day ends, when nobody can be spoiled."),
      );
  const archive = panel("Archive");
  fill(
    root,
    ...page(
      "Daily challenge",
      tabs("draw", DRAWS, String(draw)),
      h(
        "div",
        { class: "columns" },
        today,
        Boolean(daily.share) && recoveryOffer(),
        board,
        discussion,
        archive,
      ),
    ),
  );
  if (query.has("comments")) discussion.scrollIntoView();
  every(500, signal, () => {
    next.textContent = clock(daily.next_at - connection.now());
    if (connection.now() > daily.next_at + 1000) go(`/daily?draw=${draw}`, { replace: true });
  });
  await listArchive(archive, draw, 0);
}

/** @param {OpenGame} game */
function continuation({ code, date }) {
  return [
    h("p", {}, `Your clock is running, in the daily of ${longDate(date ?? "")}.`),
    h("a", { class: "button primary", href: `/r/${code}` }, "Continue"),
  ];
}

/** @param {Daily} daily @param {HTMLElement} place which the leaderboard keeps current */
function standing(daily, place) {
  const { attempt, share, draw, players } = daily;
  if (attempt) {
    const isListed = daily.ranked && !isUnlisted();
    place.textContent = isListed ? `${ordinal(attempt.place)} of ${players} so far.` : ownRankedNote(daily);
    const link = shareable(draw === 3 ? "/daily?draw=3" : "/daily");
    return [
      h("p", {}, `${attempt.status === "won" ? "You won in" : "You reached"} ${outcome(attempt)}. `, place),
      share && h("pre", { class: "share" }, share),
      share &&
        button("Copy result", () => copy(`${share}\n${link}`), {
          class: daily.date === daily.today && "primary",
        }),
    ];
  }
  if (daily.date !== daily.today) return [h("p", {}, "You did not play that day.")];
  const start = async () => {
    await ensureName();
    const room = await connection.ask("join_daily", { draw: asDraw(draw) });
    if (!room.game) await connection.ask("start");
    go(`/r/${room.code}`);
  };
  return [
    h(
      "p",
      {},
      "One winnable deal, and one attempt. The clock starts when you do, and runs for up to an hour even if you leave.",
    ),
    h("p", { class: "note" }, ownRankedNote(daily)),
    button("Start the clock", start, { class: "primary" }),
  ];
}

/** @param {HTMLElement} into @param {1 | 3} draw @param {number} offset */
async function listArchive(into, draw, offset) {
  const { days, total } = await connection.ask("archive", { draw, offset, limit: ARCHIVE_PAGE });
  const items = days.map(({ date, seed }) =>
    h(
      "li",
      {},
      h("a", { class: "name", href: `/daily?draw=${draw}&date=${date}` }, longDate(date)),
      button("Play", () => playSolo({ seed, rules: { draw } }), { "aria-label": `Play ${longDate(date)}` }),
    ),
  );
  into.append(
    total
      ? h("ul", { class: "people" }, ...items)
      : h("p", { class: "note" }, "Each daily comes here once its day is over, for anyone to play unranked."),
  );
  const older = button("Older", () =>
    listArchive(into, draw, offset + ARCHIVE_PAGE).then(() => older.remove()),
  );
  if (offset + ARCHIVE_PAGE < total) into.append(older);
}
