// A challenge: before one's own game, while waiting for the others, and once it is over.

/** @import {Challenge} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { asDraw, drawName, outcome } from "../core/format.js";
import { showLive } from "../core/live.js";
import { columns, plainPage } from "../core/page.js";
import { isOwn, nameOf, playerLink } from "../core/people.js";
import { go } from "../core/router.js";
import { boardsLink } from "../core/sharing.js";
import { button, confirmed, countdown, dataTable, note, panel, row } from "../core/widgets.js";
import { rich, t } from "../core/words.js";
import { commitmentCheck, marginLine, moment, racePodium, winnerLine } from "../room/outcome.js";
import { parLine } from "../room/par.js";
import { challenge } from "./actions.js";

/** @param {Visit} visit */
export function challengeScreen(visit) {
  return showLive(visit, async (live) => {
    const shown = (await live.read("read_challenge", { challenge: visit.part })).challenge;
    const { seed, draw, commitment, players, records } = shown;
    const own = players.find(isOwn)?.result;
    const tallies = records.map(({ player, won, lost, tied }) => ({
      key: player.id,
      cells: [nameOf(player), won, lost, tied],
    }));
    const par =
      seed && live.keep("par", () => parLine({ seed, rules: { draw, passes: null } }, own, live.signal));
    return plainPage(
      t("A challenge"),
      heading(shown),
      columns(
        playersPanel(shown),
        tallies.length > 0 &&
          panel(t("Your record"), dataTable([t("Rival"), t("Won"), t("Lost"), t("Tied")], tallies)),
        seed && panel(t("The deal"), par, ...commitmentCheck(seed, commitment)),
      ),
    );
  });
}

/** @param {Challenge} shown */
function resultsOf({ players }) {
  return players.flatMap(({ result }) => result ?? []).sort((one, other) => one.place - other.place);
}

/** @param {Challenge} shown */
function heading(shown) {
  const { id, draw, seed, ends_at, your_turn, players } = shown;
  const results = resultsOf(shown);
  const friends = players.filter(({ friend }) => friend).map(({ player }) => player.id);
  const back =
    friends.length > 0 &&
    button(t("Challenge back"), () => challenge(friends, asDraw(draw)), { class: "primary" });
  if (seed)
    return results.length > 0
      ? moment(
          winnerLine(results),
          racePodium(results),
          h("p", { class: "margin" }, marginLine(results)),
          row(back),
        )
      : moment(t("Nobody played."), false, row(back));
  const closes = h("p", {}, ...rich("It closes in {time}.", { time: countdown(ends_at) }));
  if (!your_turn)
    return moment(
      t("Waiting for the others"),
      results.length > 0 && racePodium(results),
      h("p", { class: "margin" }, marginLine(results)),
      h("p", {}, t("The deal and the replays are revealed when all have played. Your inbox will tell you.")),
      closes,
    );
  const play = async () => {
    if (!(await connection.ask("join_challenge", { challenge: id })).game) await connection.ask("start");
    go(`/r/${id}`, { replace: true });
  };
  const decline = async () => {
    if (await confirmed(t("Decline this challenge?"), t("Decline")))
      await connection.ask("decline_challenge", { challenge: id });
  };
  const isPlaying = players.find(isOwn)?.state === "playing";
  return moment(
    t("A challenge"),
    false,
    h("p", { class: "margin" }, drawName(draw)),
    h(
      "p",
      {},
      t(
        "One winnable deal, and one attempt. The clock starts when you do, and runs for up to an hour even if you leave.",
      ),
    ),
    closes,
    row(
      button(isPlaying ? t("Continue") : t("Start the clock"), play, { class: "primary" }),
      !isPlaying && button(t("Decline"), decline, { class: "quiet" }),
    ),
  );
}

/** @param {Challenge} shown */
function playersPanel(shown) {
  const { players, seed } = shown;
  const states = {
    waiting: seed ? t("did not play") : t("yet to play"),
    playing: t("playing now"),
    played: t("has played"),
    declined: t("declined"),
  };
  const rows = players
    .toSorted((one, other) => (one.result?.place ?? 99) - (other.result?.place ?? 99))
    .map((each) => {
      const { player, result, state } = each;
      const replay =
        seed &&
        result &&
        h(
          "a",
          { href: `/replay/${result.game}`, "aria-label": t("Replay of {name}", { name: player.name }) },
          t("Replay"),
        );
      const figures = h(
        "div",
        { class: "result" },
        result ? h("strong", {}, outcome(result)) : note(states[state]),
        replay,
      );
      return { key: player.id, own: isOwn(each), cells: [result?.place ?? "–", playerLink(player), figures] };
    });
  return panel(
    t("Players"),
    dataTable(["#", t("Player"), t("Result")], rows),
    seed && boardsLink(resultsOf(shown).map(({ game }) => game)),
    note(t("A challenge counts for no leaderboard and no rating.")),
  );
}
