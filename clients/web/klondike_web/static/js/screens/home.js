/** @import {Challenge, OpenGame, Tournament} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { facts, longDate, roomCodeIn, rulesText } from "../core/format.js";
import { showLive } from "../core/live.js";
import { page } from "../core/page.js";
import { ensureName } from "../core/people.js";
import { preferences, remember } from "../core/preferences.js";
import { go } from "../core/router.js";
import { allowChime } from "../core/sound.js";
import { button, confirmed, lineForm, panel, select } from "../core/widgets.js";
import { t } from "../core/words.js";
import { challengeList } from "../friends/list.js";
import { drawChoices, drawLabel, levelChoices, passChoices, scoringChoices } from "../room/choices.js";
import { playSolo, raceNow } from "../room/starting.js";
import { cardFace } from "../table/art.js";
import { tournamentList } from "../tournaments/list.js";
import { gistOf, overviewPanels } from "./overview.js";

/** @param {Visit} visit */
export function homeScreen(visit) {
  return showLive(visit, (live) => {
    const overview = live.peek("live", {});
    const games = live.peek("games", {})?.games ?? [];
    const hand = ["TS", "JD", "QC", "KH", "AS"].map((card) => h("div", {}, cardFace(card)));
    const pitch = h(
      "div",
      {},
      h("h1", {}, t("Same deal. Who wins it first?")),
      h("p", {}, t("Solitaire as a race. Everyone gets the same cards at the same instant.")),
      h("p", { class: "gist" }, gistOf(overview)),
    );
    return page(
      "",
      games.length > 0 &&
        panel(t("Games you left"), h("ul", { class: "people wrapping" }, ...games.map(gameRow))),
      turnsPanel(live.peek("challenges", { limit: 3 })?.challenges ?? [], games),
      comingPanel(live.peek("tournaments", {})?.tournaments ?? []),
      h("div", { class: "hero on-felt" }, pitch, h("div", { class: "hand", "aria-hidden": "true" }, ...hand)),
      h(
        "div",
        { class: "lead" },
        choice(t("Race now"), t("You start within 15 seconds"), () => raceNow(preferences.draw), "primary"),
        select(drawLabel(), drawChoices(), preferences.draw, (draw) => remember({ draw })),
      ),
      h(
        "div",
        { class: "choices" },
        choice(t("Race friends"), t("Get a link to send"), raceFriends),
        choice(t("Today’s daily"), t("One deal, one try, everyone"), () =>
          go(`/daily?draw=${preferences.draw}`),
        ),
        choice(t("Play solo"), t("Always winnable, no time limit"), playByOwnRules),
      ),
      preferences.isNew && live.peek("history", { limit: 0 })?.total === 0 && lessonOffer(),
      overview && overviewPanels(overview),
      lineForm(t("Room code"), t("Join"), join, { autocapitalize: "characters" }),
      soloRules(),
    );
  });
}

/** @param {string} title @param {string} text @param {() => unknown} action */
function choice(title, text, action, className = "") {
  return button([h("strong", {}, title), h("span", {}, text)], action, {
    class: `choice ${className}`,
    "data-key": title,
  });
}

async function raceFriends() {
  allowChime();
  await ensureName();
  go(`/r/${(await connection.ask("create_room", { rules: { draw: preferences.draw } })).code}`);
}

function playByOwnRules() {
  const { draw, passes, scoring, difficulty, hints } = preferences;
  return playSolo({ rules: { draw, passes, scoring }, difficulty, hints });
}

/** @param {string} text */
function join(text) {
  go(`/r/${encodeURIComponent(roomCodeIn(text) || text)}${/[?&]watch\b/.test(text) ? "?watch" : ""}`);
}

function lessonOffer() {
  return h(
    "div",
    { class: "offer" },
    h("p", {}, t("New to solitaire? Learn it in a minute.")),
    h("a", { class: "button", href: "/learn" }, t("Play a guided game")),
    button("✕", () => remember({ isNew: false }), { class: "quiet more", "aria-label": t("No thanks") }),
  );
}

function soloRules() {
  const { passes, scoring, difficulty } = preferences;
  return h(
    "details",
    { open: Boolean(passes || difficulty || scoring !== "standard") },
    h("summary", {}, t("Solo rules")),
    h(
      "div",
      { class: "fields" },
      select(t("Passes"), passChoices(), passes, (passes) => remember({ passes })),
      select(t("Scoring"), scoringChoices(), scoring, (scoring) => remember({ scoring })),
      select(t("Deals"), [[null, t("Any winnable")], ...levelChoices()], difficulty, (difficulty) =>
        remember({ difficulty }),
      ),
    ),
  );
}

/** @param {Challenge[]} challenges @param {OpenGame[]} games those in play, which are shown already */
function turnsPanel(challenges, games) {
  const waiting = challenges.filter(
    ({ id, your_turn }) => your_turn && !games.some(({ code }) => code === id),
  );
  return waiting.length > 0 && panel(t("Challenges"), challengeList(waiting));
}

/** @param {Tournament[]} tournaments */
function comingPanel(tournaments) {
  const unfinished = tournaments.filter(({ phase }) => phase === "scheduled" || phase === "running");
  const inOrder = unfinished.toSorted((one, other) => one.starts_at - other.starts_at);
  return unfinished.length > 0 && panel(t("Your tournaments"), tournamentList(inOrder));
}

/** @param {OpenGame} game */
function gameRow(game) {
  const { code } = game;
  const giveUp = async () => {
    if (!(await confirmed(t("Give up this game?"), t("Give up")))) return;
    await connection.ask("join", { code });
    await connection.ask("leave");
  };
  return h(
    "li",
    { "data-key": game.game },
    h(
      "span",
      { class: "name" },
      facts(kindOf(game), rulesText(game.rules), `${game.foundation}/52`),
      h("small", { class: "note" }, game.ranked_note),
    ),
    h("a", { class: "button", href: `/r/${code}${game.solo ? "?solo" : ""}` }, t("Continue")),
    button(t("Give up"), giveUp, { class: "quiet" }),
  );
}

/** @param {OpenGame} game */
function kindOf({ date, solo, tournament, challenge, code }) {
  if (challenge) return t("A challenge");
  if (date) return t("Daily of {date}", { date: longDate(date) });
  if (solo) return t("Solo");
  return tournament ? t("Tournament") : t("Race in {code}", { code });
}
