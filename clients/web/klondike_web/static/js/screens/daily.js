/** @import {Daily} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { every, fill, h } from "../core/dom.js";
import { asDraw, clock, longDate, ordinal, outcome } from "../core/format.js";
import { go } from "../core/router.js";
import {
  button,
  copy,
  ensureName,
  isUnlisted,
  ownRankedNote,
  page,
  panel,
  shareable,
  stats,
  tabs,
} from "../core/widgets.js";
import { recoveryOffer } from "../identity/recovery.js";
import { playSolo } from "./home.js";
import { DRAWS, liveBoard } from "./leaderboards.js";

const ARCHIVE_PAGE = 14;

/** @param {Visit} visit */
export async function dailyScreen({ root, signal, query }) {
  const draw = asDraw(query.get("draw"));
  const daily = await connection.ask("daily", { draw, date: query.get("date") });
  const next = h("span");
  const today = panel(
    longDate(daily.date),
    ...standing(daily),
    stats({ Streak: daily.streak, "Best streak": daily.best_streak, "Next daily": next }),
  );
  const board = panel(
    "Leaderboard",
    liveBoard({ board: "daily", draw, date: daily.date, limit: 20 }, signal),
  );
  const archive = panel("Archive");
  fill(
    root,
    ...page(
      "Daily challenge",
      tabs("draw", DRAWS, String(draw)),
      h("div", { class: "columns" }, today, Boolean(daily.share) && recoveryOffer(), board, archive),
    ),
  );
  every(500, signal, () => {
    next.textContent = clock(daily.next_at - connection.now());
    if (connection.now() > daily.next_at + 1000) go(`/daily?draw=${draw}`, { replace: true });
  });
  await listArchive(archive, draw, 0);
}

/** @param {Daily} daily */
function standing(daily) {
  const { attempt, share, code, draw, players } = daily;
  if (attempt?.status === "playing")
    return [
      h("p", {}, "Your clock is running."),
      h("a", { class: "button primary", href: `/r/${code}` }, "Continue"),
    ];
  if (attempt) {
    const place =
      !daily.ranked || isUnlisted()
        ? ownRankedNote(daily)
        : `${ordinal(attempt.place)} of ${players} so far.`;
    return [
      h("p", {}, `${attempt.status === "won" ? "You won in" : "You reached"} ${outcome(attempt)}. ${place}`),
      h("pre", { class: "share" }, share),
      button("Copy result", () => copy(`${share}\n${shareable("/daily")}`), { class: "primary" }),
    ];
  }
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
      h("a", { class: "name", href: `/leaderboards?board=daily&draw=${draw}&date=${date}` }, longDate(date)),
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
