// Scheduling a tournament, or changing one.

/** @import {Tournament} from "protocol" */
/** @import {Fields} from "../../kit/connection.js" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { asDraw, span } from "../core/format.js";
import { showLive } from "../core/live.js";
import { page } from "../core/page.js";
import { ensureName, newcomerNote } from "../core/people.js";
import { go } from "../core/router.js";
import { button, note, panel, row, select, toggle } from "../core/widgets.js";
import { plural, t } from "../core/words.js";
import { drawChoices, drawLabel } from "../room/choices.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** @param {number[]} seconds @returns {[number, string][]} */
const spans = (seconds) => seconds.map((each) => [each, span(each)]);
/** @param {number} from @param {number} to @returns {[number, string][]} */
const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => [from + n, String(from + n)]);

/** As a datetime-local field holds it. @param {number} instant */
function asFieldValue(instant) {
  return new Date(instant - new Date(instant).getTimezoneOffset() * 60_000).toJSON().slice(0, 16);
}

/** @param {Tournament} [old] */
function choicesOf(old) {
  return {
    deals: old?.deals ?? 3,
    draw: asDraw(old?.rules.draw ?? 1),
    open_s: old?.open_s ?? null,
    time_limit_s: old?.time_limit_s ?? 10 * MINUTE,
    break_s: old?.break_s ?? 30,
    drop_worst: old?.drop_worst ?? 0,
    entry: old?.entry ?? "anyone",
    repeat_days: old?.repeat_days ?? null,
    season: old?.season ?? 10,
    listed: old?.listed ?? false,
    team_size: old?.team_size ?? null,
    only_this: true,
  };
}

/** @typedef {ReturnType<typeof choicesOf>} Choices */

/** @param {Visit} visit */
export function scheduleScreen(visit) {
  const editing = visit.query.get("edit");
  /** Only these are the player's. The rest follow the tournament, which someone else may be changing. @type {Partial<Choices>} */
  const changes = {};
  let soon = 0;

  return showLive(visit, async (live) => {
    await connection.ready();
    soon ||= Math.ceil((connection.now() + 120_000) / 300_000) * 300_000;
    const found = editing ? await live.read("tournament", { tournament: editing, limit: 0 }) : null;
    const old = found?.tournament;
    if (old && !(found.may_organise && old.phase === "scheduled") && !visit.signal.aborted)
      go(`/t/${old.id}`, { replace: true });
    const title = old ? t("Change the tournament") : t("New tournament");
    if (connection.silence && !old) return page(title, panel("", h("p", {}, connection.silence)));
    const club = old ? old.club : visit.query.get("club");
    const chosen = { ...choicesOf(old), ...changes };
    chosen.drop_worst = Math.min(chosen.drop_worst, chosen.deals - 1);
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const name = h("input", {
      name: "title",
      type: "text",
      required: true,
      maxlength: 40,
      value: old?.name,
      readonly: Boolean(connection.silence),
    });
    const start = h("input", {
      name: "start",
      type: "datetime-local",
      required: true,
      value: asFieldValue(old?.starts_at ?? soon),
    });
    const submit = () =>
      save(/** @type {HTMLFormElement} */ (visit.root.querySelector("form")), chosen, club, old);
    const back = old ? `/t/${old.id}` : club ? `/club/${club}` : "/clubs";
    const choose = (/** @type {Partial<Choices>} */ change) =>
      Object.assign(changes, change) && live.redraw();
    const mayList = club === null || (await live.read("club", { club })).club.open;
    const content = panel(
      "",
      h(
        "div",
        { class: "fields wide" },
        h("label", { class: "field" }, h("span", {}, t("Name")), name),
        h("label", { class: "field" }, h("span", {}, t("Start ({zone})", { zone })), start),
      ),
      h("div", { class: "fields wide" }, ...options(chosen, club, choose, old)),
      mayList &&
        toggle(t("List it, so that anyone can find it"), chosen.listed, (listed) => choose({ listed })),
      chosen.listed && newcomerNote(),
      old?.repeat_days &&
        toggle(
          t("A new start moves only this one, and not the league’s later dates"),
          chosen.only_this,
          (only_this) => choose({ only_this }),
        ),
      note(summaryOf(chosen)),
      row(
        button(old ? t("Save") : t("Schedule it"), submit, { class: "primary", type: "submit" }),
        h("a", { class: "button quiet", href: back }, t("Cancel")),
      ),
    );
    return page(title, h("form", { onsubmit: (event) => event.preventDefault(), novalidate: true }, content));
  });
}

/** @param {Choices} chosen @param {string | null} club @param {(change: Partial<Choices>) => unknown} choose
 * @param {Tournament} [old] */
function options(chosen, club, choose, old) {
  /**
   * @template {Exclude<keyof Choices, "listed" | "only_this">} Key
   * @param {string} label @param {Key} key @param {[Choices[Key], string][]} values
   */
  const choice = (label, key, values) =>
    select(label, values, chosen[key], (value) => choose({ [key]: value }));
  /** @type {[Choices["entry"], string][]} */
  const entries = [
    ["anyone", club ? t("Any member") : t("Anyone with the link")],
    ["bots", t("Bots only")],
  ];
  if (connection.welcome?.features.includes("sign_in")) entries.push(["signed_in", t("Signed-in players")]);
  /** @type {[number | null, string][]} */
  const kinds = [null, HOUR, DAY, 3 * DAY, 7 * DAY].map((seconds) => [
    seconds,
    seconds ? t("In own time, for {time}", { time: span(seconds) }) : t("Together"),
  ]);
  /** @type {[number | null, string][]} */
  const repeats = [
    [null, t("Never")],
    [1, t("Every day")],
    [2, t("Every 2 days")],
    [7, t("Every week")],
    [14, t("Every 2 weeks")],
    [28, t("Every 4 weeks")],
  ];
  /** @type {[number | null, string][]} */
  const teams = [1, 2, 3, 5, 10].map((size) => [
    size,
    plural("Clubs, by their best player", "Clubs, by their best {count} players", size),
  ]);
  return [
    choice(t("Each deal is played"), "open_s", kinds),
    choice(t("Number of deals"), "deals", numbers(1, 20)),
    choice(drawLabel(), "draw", drawChoices()),
    choice(t("Time for a game"), "time_limit_s", spans([3, 5, 10, 15, 30, 60].map((each) => each * MINUTE))),
    chosen.open_s === null &&
      chosen.deals > 1 &&
      choice(t("Break between deals"), "break_s", spans([10, 20, 30, 60, 120, 300])),
    chosen.deals > 1 && choice(t("Worst deals dropped"), "drop_worst", numbers(0, chosen.deals - 1)),
    choice(t("Who can enter"), "entry", entries),
    club === null &&
      (!old || old.team_size !== null) &&
      choice(t("Who competes"), "team_size", old ? teams : [[null, t("Each player")], ...teams]),
    club !== null && choice(t("Repeat"), "repeat_days", repeats),
    chosen.repeat_days !== null && choice(t("Tournaments in a season"), "season", numbers(2, 26)),
  ];
}

/** @param {Choices} chosen */
function summaryOf({ open_s, deals }) {
  if (!open_s)
    return t(
      "It starts and moves on by itself, whether or not you are there. A deal ends as soon as all are done.",
    );
  return plural(
    "{count} deal. It is open for {time}, with one attempt.",
    "{count} deals, one after another. Each is open for {time}, with one attempt each.",
    deals,
    { time: span(open_s) },
  );
}

/** @param {HTMLFormElement} form @param {Choices} chosen @param {string | null} club @param {Tournament} [old] */
async function save(form, { draw, only_this, ...terms }, club, old) {
  if (!form.reportValidity()) return;
  const [name, start] = ["title", "start"].map((field) => String(new FormData(form).get(field)));
  const isSameStart = old && start === asFieldValue(old.starts_at);
  const starts_at = isSameStart ? old.starts_at : new Date(start).getTime();
  if (starts_at < connection.now() - 60_000) throw new Error(t("That start lies in the past."));
  await ensureName();
  const timezone = isSameStart ? old.timezone : Intl.DateTimeFormat().resolvedOptions().timeZone;
  /** @type {Fields<"create_tournament">} */
  const fields = { ...terms, name, starts_at, rules: { draw: asDraw(draw) }, timezone };
  const { tournament } = await (old
    ? connection.ask("edit_tournament", {
        ...fields,
        name: name === old.name ? null : name,
        tournament: old.id,
        only_this,
      })
    : connection.ask("create_tournament", { ...fields, club }));
  go(`/t/${tournament.id}`, { replace: true });
}
