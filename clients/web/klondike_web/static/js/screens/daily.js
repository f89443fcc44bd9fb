/** @import {Daily, OpenGame} from "protocol" */
/** @import {Live} from "../core/live.js" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { asDate, asDraw, dayBefore, longDate, ordinal, outcome } from "../core/format.js";
import { showLive } from "../core/live.js";
import { toast } from "../core/notices.js";
import { columns, page } from "../core/page.js";
import { ensureName, isUnlisted, ownRankedNote } from "../core/people.js";
import { go } from "../core/router.js";
import { copy, shareable } from "../core/sharing.js";
import { toHostPath } from "../core/site.js";
import { button, countdown, note, panel, row, stats, tabs } from "../core/widgets.js";
import { sentences, t } from "../core/words.js";
import { recoveryOffer } from "../identity/recovery.js";
import { drawTabs, levelChoices } from "../room/choices.js";
import { parLine } from "../room/par.js";
import { playSolo } from "../room/starting.js";
import { Discussion } from "./discussion.js";
import { boardContent } from "./leaderboards.js";
import { MonthCalendar, spreadChart } from "./month.js";

/** @param {Visit} visit */
export async function dailyScreen(visit) {
  const draw = asDraw(visit.query.get("draw"));
  const [todays, discussion] = [`/daily?draw=${draw}`, new Discussion(draw, visit.query)];
  const calendar = new MonthCalendar();
  const friends = visit.query.get("among") === "friends";
  let date = asDate(visit.query.get("date"));

  await showLive(visit, async (live) => {
    const [daily, { games }] = await Promise.all([readDaily(live, draw, date), live.read("games", {})]);
    const running = games.find((game) => game.date && game.rules.draw === draw);
    const choice = tabs("draw", t("Choose the draw"), drawTabs(), String(draw));
    if (typeof daily === "string") {
      const ways = running ? continuation(running) : invitation(draw, "");
      return page(t("Daily challenge"), choice, panel("", ...ways, note(daily)));
    }
    const isToday = daily.date === daily.today;
    if (date && isToday) {
      if (date !== daily.date) toast(t("That date has had no daily, so here is today’s."));
      date = null; // left open, or opened again tomorrow, it shows tomorrow
      history.replaceState(null, "", toHostPath(todays));
      live.redraw();
    }
    const { seed, attempt } = daily;
    const spread = attempt && (await live.read("spread", { draw, date: daily.date }).catch(() => null));
    const day = panel(
      longDate(daily.date),
      daily.difficulty &&
        h(
          "p",
          {},
          h("span", { class: "badge" }, new Map(levelChoices()).get(daily.difficulty)),
          " ",
          h("small", { class: "note" }, t("The week goes from an easy Monday to a hard weekend.")),
        ),
      !isToday && h("a", { class: "button primary", href: todays }, t("Today’s daily is open")),
      ...(running ? continuation(running) : standing(daily)),
      ...(running ? [] : nextSteps(daily)),
      spread && spreadChart(spread),
      seed &&
        live.keep(`par ${attempt?.moves}`, () =>
          parLine({ seed, rules: { draw, passes: null } }, attempt, live.signal),
        ),
      stats(
        [t("Streak"), daily.streak],
        [t("Best streak"), daily.best_streak],
        isToday && [t("Next daily"), countdown(daily.next_at)],
      ),
    );
    const [board, talk, month] = await Promise.all([
      live.panel(t("Leaderboard"), async () => [
        tabs(
          "among",
          t("Among"),
          { everyone: t("Everyone"), friends: t("Friends") },
          friends ? "friends" : "everyone",
        ),
        ...(await boardContent(live, { board: "daily", draw, date: daily.date, friends, limit: 20 })),
        (await live.read("daily", { draw, date: dayBefore(daily.date) })).date < daily.date &&
          h(
            "a",
            { href: `${todays}&date=${dayBefore(daily.date)}` },
            isToday ? t("Yesterday’s leaderboard and discussion") : t("The day before"),
          ),
      ]),
      daily.revealed
        ? discussion.panel(live, daily.date)
        : panel(t("Discussion"), note(t("It opens an hour after the day ends, when nobody can be spoiled."))),
      live.panel(t("Your month"), () => calendar.content(live, draw, daily.date, daily.today ?? daily.date)),
    ]);
    const offer = daily.share && live.keep("offer", recoveryOffer);
    return page(t("Daily challenge"), choice, columns(day, offer, board, month, talk));
  });
  if (visit.query.has("comments")) visit.root.querySelector(".discussion")?.scrollIntoView();
}

/** While results are unavailable the daily can still be played, so that gives only the reason.
 * @param {Live} live @param {1 | 3} draw @param {string | null} date @returns {Promise<Daily | string>} */
function readDaily(live, draw, date) {
  return live.read("daily", { draw, date }).catch((error) => {
    if (error.code !== "results_unavailable" || date) throw error;
    return error.message;
  });
}

/** @param {OpenGame} game */
function continuation({ code, date }) {
  return [
    h("p", {}, t("Your clock is running, in the daily of {date}.", { date: longDate(date ?? "") })),
    h("a", { class: "button primary", href: `/r/${code}` }, t("Continue")),
  ];
}

/** @param {Daily} daily */
function standing(daily) {
  const { attempt, share, draw, players } = daily;
  const isToday = daily.date === daily.today;
  if (!attempt)
    return isToday
      ? invitation(asDraw(draw), ownRankedNote(daily))
      : [h("p", {}, t("You did not play that day."))];
  const [result, place] = [{ result: outcome(attempt) }, { place: ordinal(attempt.place), total: players }];
  const placed = isToday ? t("{place} of {total} so far.", place) : t("{place} of {total}.", place);
  const link = shareable(draw === 3 ? "/daily?draw=3" : "/daily");
  return [
    h(
      "p",
      {},
      sentences(
        attempt.status === "won" ? t("You won in {result}.", result) : t("You reached {result}.", result),
        daily.ranked && !isUnlisted() ? placed : ownRankedNote(daily),
      ),
    ),
    share && h("pre", { class: "share" }, share),
    share &&
      button(t("Copy result"), () => copy(`${share}\n${link}`), {
        class: isToday && attempt.status === "won" && "primary",
      }),
  ];
}

/** @param {1 | 3} draw @param {string} terms */
function invitation(draw, terms) {
  const start = async () => {
    await ensureName();
    const room = await connection.ask("join_daily", { draw });
    if (!room.game) await connection.ask("start");
    go(`/r/${room.code}`);
  };
  return [
    h(
      "p",
      {},
      t(
        "One winnable deal, and one attempt. The clock starts when you do, and runs for up to an hour even if you leave.",
      ),
    ),
    note(terms),
    button(t("Start the clock"), start, { class: "primary" }),
  ];
}

/** What there is to do once the day's one attempt is gone. @param {Daily} daily */
function nextSteps({ date, draw, seed, attempt, difficulty }) {
  const hasWon = attempt?.status === "won";
  if (seed) {
    const makeUp = async () => {
      const { code } = await connection.ask("make_up", { date, draw: asDraw(draw) });
      await connection.ask("start");
      go(`/r/${code}?solo`);
    };
    return [
      row(
        hasWon
          ? button(t("Play it again"), () => playSolo({ seed, rules: { draw: asDraw(draw) } }))
          : button(t("Make this day up"), makeUp),
        attempt && h("a", { href: `/replay/${attempt.game}` }, t("See your replay and its review")),
      ),
      !hasWon && note(t("A win then marks the day in your calendar. It is not ranked, and is in no streak.")),
    ];
  }
  const practise = () => playSolo({ rules: { draw: asDraw(draw) }, difficulty });
  return attempt
    ? [
        button(t("Practise on a deal like it"), practise, { class: !hasWon && "primary" }),
        !hasWon &&
          note(t("An hour after the day ends, you can see here where it was lost, and make the day up.")),
      ]
    : [];
}
