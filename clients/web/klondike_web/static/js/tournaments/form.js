// Scheduling a tournament, or changing one.

/** @import {Tournament} from "protocol" */
/** @import {Fields} from "../../kit/connection.js" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { asDraw, counted, span } from "../core/format.js";
import { go } from "../core/router.js";
import { button, ensureName, page, panel, select } from "../core/widgets.js";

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
  };
}

/** @param {Visit} visit */
export async function scheduleScreen({ root, query, signal }) {
  const editing = query.get("edit");
  await connection.ready();
  const found = editing ? await connection.ask("tournament", { tournament: editing, limit: 0 }) : null;
  const old = found?.tournament;
  if (signal.aborted) return;
  if (old && !(found.may_organise && old.phase === "scheduled")) return go(`/t/${old.id}`, { replace: true });
  const club = old ? old.club : query.get("club");
  const chosen = choicesOf(old);
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const soon = Math.ceil((connection.now() + 120_000) / 300_000) * 300_000;
  const name = h("input", { type: "text", required: true, maxlength: 40, value: old?.name });
  const start = h("input", {
    type: "datetime-local",
    required: true,
    value: asFieldValue(old?.starts_at ?? soon),
  });
  const [options, summary] = [h("div", { class: "fields wide" }), h("p", { class: "note" })];

  /**
   * @template {keyof typeof chosen} Key
   * @param {string} label @param {Key} key @param {[(typeof chosen)[Key], string][]} values
   */
  const choice = (label, key, values) =>
    select(label, values, chosen[key], (value) => {
      chosen[key] = value;
      chosen.drop_worst = Math.min(chosen.drop_worst, chosen.deals - 1);
      draw();
    });

  function draw() {
    const canSignIn = connection.welcome?.features.includes("sign_in");
    /** @type {[typeof chosen.entry, string][]} */
    const entries = [
      ["anyone", club ? "Any member" : "Anyone with the link"],
      ["bots", "Bots only"],
    ];
    if (canSignIn) entries.push(["signed_in", "Signed-in players"]);
    fill(
      options,
      choice("Each deal is played", "open_s", [
        [null, "Together"],
        ...spans([HOUR, DAY, 3 * DAY, 7 * DAY]).map(
          ([s, text]) => /** @type {[number, string]} */ ([s, `In own time, for ${text}`]),
        ),
      ]),
      choice("Deals", "deals", numbers(1, 20)),
      choice("Draw", "draw", [
        [1, "1 card"],
        [3, "3 cards"],
      ]),
      choice("Time for a game", "time_limit_s", spans([3, 5, 10, 15, 30, 60].map((each) => each * MINUTE))),
      chosen.open_s === null &&
        chosen.deals > 1 &&
        choice("Break between deals", "break_s", spans([10, 20, 30, 60, 120, 300])),
      chosen.deals > 1 && choice("Worst deals dropped", "drop_worst", numbers(0, chosen.deals - 1)),
      choice("Who can enter", "entry", entries),
      club !== null &&
        choice("Repeat", "repeat_days", [
          [null, "Never"],
          [1, "Every day"],
          [2, "Every 2 days"],
          [7, "Every week"],
          [14, "Every 2 weeks"],
          [28, "Every 4 weeks"],
        ]),
      chosen.repeat_days !== null && choice("Tournaments in a season", "season", numbers(2, 26)),
    );
    summary.textContent = chosen.open_s
      ? `${counted(chosen.deals, "deal")}, one after another. Each is open for ${span(chosen.open_s)}, with one attempt each.`
      : "It starts and moves on by itself, whether or not you are there. A deal ends as soon as all are done.";
  }

  async function save() {
    if (!form.reportValidity()) return;
    const { draw, ...terms } = chosen;
    const isSameStart = old && start.value === asFieldValue(old.starts_at);
    const starts_at = isSameStart ? old.starts_at : new Date(start.value).getTime();
    if (starts_at < connection.now() - 60_000) throw new Error("That start lies in the past.");
    await ensureName();
    /** @type {Fields<"create_tournament">} */
    const fields = {
      ...terms,
      name: name.value,
      starts_at,
      rules: { draw: asDraw(draw) },
      timezone: isSameStart ? old.timezone : timezone,
    };
    const { tournament } = await (old
      ? connection.ask("edit_tournament", { ...fields, tournament: old.id })
      : connection.ask("create_tournament", { ...fields, club }));
    go(`/t/${tournament.id}`, { replace: true });
  }

  const submit = button(old ? "Save" : "Schedule it", save, { class: "primary", type: "submit" });
  const back = h(
    "a",
    { class: "button quiet", href: old ? `/t/${old.id}` : club ? `/club/${club}` : "/clubs" },
    "Cancel",
  );
  const form = h(
    "form",
    { onsubmit: (event) => event.preventDefault(), novalidate: true },
    panel(
      "",
      h(
        "div",
        { class: "fields wide" },
        h("label", { class: "field" }, h("span", {}, "Name"), name),
        h("label", { class: "field" }, h("span", {}, `Start (${timezone})`), start),
      ),
      options,
      summary,
      h("div", { class: "row" }, submit, back),
    ),
  );
  draw();
  fill(root, ...page(old ? "Change the tournament" : "New tournament", form));
}
