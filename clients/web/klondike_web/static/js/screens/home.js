/** @import {Fields} from "../../kit/connection.js" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { outcome, roomCodeIn, rulesText } from "../core/format.js";
import { preferences, remember } from "../core/preferences.js";
import { go } from "../core/router.js";
import { allowChime } from "../core/sound.js";
import { button, confirmed, ensureName, lineForm, page, panel, select } from "../core/widgets.js";
import { DIFFICULTIES, PASSES, SCORINGS } from "../room/settings.js";
import { cardFace } from "../table/art.js";
import { tournamentList } from "../tournaments/list.js";
import { livePanels } from "./live.js";
import { raceNow } from "./quick.js";

/** Make a room of one and deal at once. @param {Fields<"create_room">} settings @param {{replace?: boolean}} options */
export async function playSolo(settings, options = {}) {
  const { code } = await connection.ask("create_room", {
    max_players: 1,
    countdown_s: 0,
    time_limit_s: null,
    ...settings,
  });
  await connection.ask("start");
  go(`/r/${code}?solo`, options);
}

async function raceFriends() {
  allowChime();
  await ensureName();
  go(`/r/${(await connection.ask("create_room", { rules: { draw: preferences.draw } })).code}`);
}

/** @param {string} code */
async function giveUp(code) {
  if (!(await confirmed("Give up this game?", "Give up"))) return;
  await connection.ask("join", { code });
  await connection.ask("leave");
  go("/", { replace: true });
}

/** @param {string} title @param {string} text @param {() => unknown} action */
function choice(title, text, action, className = "") {
  const element = button(title, action, { class: `choice ${className}` });
  fill(element, h("strong", {}, title), h("span", {}, text));
  return element;
}

function soloRules() {
  const { passes, scoring, difficulty } = preferences;
  return h(
    "details",
    { open: Boolean(passes || difficulty || scoring !== "standard") },
    h("summary", {}, "Solo rules"),
    h(
      "div",
      { class: "fields" },
      select("Passes", PASSES, passes, (passes) => remember({ passes })),
      select("Scoring", SCORINGS, scoring, (scoring) => remember({ scoring })),
      select("Deals", DIFFICULTIES, difficulty, (difficulty) => remember({ difficulty })),
    ),
  );
}

/** @param {Visit} visit */
export async function homeScreen({ root, signal }) {
  const waiting = h("div", { hidden: true });
  const coming = h("div", { hidden: true });
  const hand = h(
    "div",
    { class: "hand", "aria-hidden": "true" },
    ...["TS", "JD", "QC", "KH", "AS"].map((card) => h("div", {}, cardFace(card))),
  );
  const gist = h("p", { class: "gist" }, "Ready when you are");
  const pitch = h(
    "div",
    {},
    h("h1", {}, "Same deal. Who wins it first?"),
    h("p", {}, "Solitaire as a race. Everyone gets the same cards at the same instant."),
    gist,
  );
  const choices = [
    choice("Race now", "You start within 15 seconds", () => raceNow(preferences.draw), "primary"),
    choice("Race friends", "Get a link to send", raceFriends),
    choice("Today’s daily", "One deal, one try, everyone", () => go(`/daily?draw=${preferences.draw}`)),
    choice("Play solo", "Always winnable, no time limit", () => {
      const { draw, passes, scoring, difficulty, hints } = preferences;
      return playSolo({ rules: { draw, passes, scoring }, difficulty, hints });
    }),
  ];
  const join = lineForm(
    "Room code",
    "Join",
    (text) =>
      go(`/r/${encodeURIComponent(roomCodeIn(text) || text)}${/[?&]watch\b/.test(text) ? "?watch" : ""}`),
    { autocapitalize: "characters" },
  );
  const draw = select(
    "Draw",
    [
      [1, "1 card"],
      [3, "3 cards"],
    ],
    preferences.draw,
    (draw) => remember({ draw }),
  );
  fill(
    root,
    ...page(
      "",
      waiting,
      coming,
      h("div", { class: "hero" }, pitch, hand),
      h("div", { class: "lead" }, choices[0], draw),
      h("div", { class: "choices" }, ...choices.slice(1)),
      livePanels(signal, gist),
      join,
      soloRules(),
    ),
  );

  const [{ games }, { tournaments }] = await Promise.all([
    connection.ask("games"),
    connection.ask("tournaments"),
  ]);
  const unfinished = tournaments.filter(({ phase }) => phase === "scheduled" || phase === "running");
  coming.hidden = unfinished.length === 0;
  fill(
    coming,
    panel("Your tournaments", tournamentList(unfinished.toSorted((a, b) => a.starts_at - b.starts_at))),
  );
  if (games.length === 0 || signal.aborted) return;
  const items = games.map((game) => {
    const what = game.date
      ? `Daily of ${game.date}`
      : game.solo
        ? "Solo"
        : game.tournament
          ? "Tournament"
          : `Race in ${game.code}`;
    const link = h("a", { class: "button", href: `/r/${game.code}${game.solo ? "?solo" : ""}` }, "Continue");
    return h(
      "li",
      {},
      h(
        "span",
        { class: "name" },
        `${what} · ${rulesText(game.rules)} · ${game.foundation}/52`,
        h("small", { class: "note" }, game.ranked_note),
      ),
      link,
      button("Give up", () => giveUp(game.code), { class: "quiet" }),
    );
  });
  waiting.hidden = false;
  fill(waiting, panel("Games you left", h("ul", { class: "people wrapping" }, ...items)));
}

/** "Beat my run". @param {Visit} visit */
export async function beatScreen({ root, part }) {
  const { result, rules } = await connection.ask("replay", { game: part });
  const start = () => playSolo({ ghost: part, countdown_s: 3, hints: false }, { replace: true });
  const text = h(
    "p",
    {},
    `To beat: ${outcome(result)}. ${rulesText(rules)}. You get the same deal, and their run advances beside you. It is not ranked.`,
  );
  fill(
    root,
    ...page(
      `Beat ${result.player.name}’s run`,
      panel("", text, button("Start", start, { class: "primary" })),
    ),
  );
}
