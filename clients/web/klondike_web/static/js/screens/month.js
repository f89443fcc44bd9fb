// A month of dailies as a calendar, the badges that months have earned, and the spread of a day's times.

/** @import {Badge, Spread} from "protocol" */
/** @import {Live} from "../core/live.js" */
import { h } from "../core/dom.js";
import { clock, facts, longDate, raceTime } from "../core/format.js";
import { button, note } from "../core/widgets.js";
import { t } from "../core/words.js";

const MARKS = { won: "✓", made_up: "↺", tried: "•", missed: "", open: "", none: "" };

/** @param {string} date */
const monthName = (date) => longDate(date, { month: "long", year: "numeric" });

/** @param {string} date @param {number} months */
function monthsOn(date, months) {
  return new Date(Date.UTC(Number(date.slice(0, 4)), Number(date.slice(5, 7)) - 1 + months))
    .toJSON()
    .slice(0, 10);
}

export class MonthCalendar {
  /** How many months the player has leafed on. */
  #turned = 0;

  /** @param {Live} live @param {1 | 3} draw @param {string} shown @param {string} today */
  async content(live, draw, shown, today) {
    const date = monthsOn(shown, this.#turned);
    const { days, badges } = await live.read("month", { date });
    const states = {
      won: t("won"),
      made_up: t("made up"),
      tried: t("tried"),
      missed: t("missed"),
      open: t("today"),
      none: "",
    };
    const turn = (/** @type {number} */ months) => {
      this.#turned += months;
      return live.redraw();
    };
    const weekdays = [1, 2, 3, 4, 5, 6, 7].map((day) =>
      h("small", { "aria-hidden": "true" }, longDate(`2024-01-0${day}`, { weekday: "narrow" })),
    );
    const cells = days.map(({ date, state }, index) => {
      const own = {
        class: state,
        "data-key": date,
        style: index === 0 && `grid-column-start: ${((new Date(date).getUTCDay() + 6) % 7) + 1}`,
      };
      if (state === "none") return h("span", own, index + 1);
      const label = facts(longDate(date), states[state]);
      return h(
        "a",
        {
          ...own,
          href: `/daily?draw=${draw}&date=${date}`,
          title: label,
          "aria-description": label,
          "aria-current": date === shown && "date",
        },
        index + 1,
        h("b", { "aria-hidden": "true" }, MARKS[state]),
      );
    });
    return [
      h(
        "div",
        { class: "row ends" },
        button("‹", () => turn(-1), {
          class: "quiet more",
          "aria-label": t("Previous"),
          disabled: days[0].state === "none",
        }),
        h("strong", {}, monthName(date)),
        button("›", () => turn(1), {
          class: "quiet more",
          "aria-label": t("Next"),
          disabled: monthsOn(date, 1) > today,
        }),
      ),
      h("div", { class: "month" }, ...weekdays, ...cells),
      note(facts(`✓ ${states.won}`, `↺ ${states.made_up}`, `• ${states.tried}`)),
      note(t("Win every day of a month for a gold badge. With days that you made up later, it is silver.")),
      badgeList(badges),
    ];
  }
}

/** @param {Badge[]} badges */
export function badgeList(badges) {
  const items = badges.map(({ month, made_up }) =>
    h(
      "span",
      { "data-key": month },
      h(
        "span",
        { role: "img", "aria-label": made_up ? t("Silver badge") : t("Gold badge") },
        made_up ? "🥈" : "🥇",
      ),
      monthName(`${month}-01`),
    ),
  );
  return items.length > 0 && h("p", { class: "champion" }, ...items);
}

/** @param {Spread} spread */
export function spreadChart({ wins, counts, step_ms, median_time_ms, time_ms, slower }) {
  if (wins < 2 || median_time_ms === null) return false;
  const own = time_ms === null ? -1 : Math.min(Math.floor(time_ms / step_ms), counts.length - 1);
  const bars = counts.map((count, index) =>
    h("i", { class: index === own && "own", style: `height: ${(100 * count) / Math.max(...counts)}%` }),
  );
  const share = (slower / (wins - 1)).toLocaleString(document.documentElement.lang, { style: "percent" });
  return h(
    "figure",
    { class: "spread" },
    h("div", { "aria-hidden": "true" }, ...bars),
    h(
      "p",
      { class: "note", "aria-hidden": "true" },
      ...[0, 0.5, 1].map((part) => h("span", {}, clock(part * counts.length * step_ms))),
    ),
    h(
      "figcaption",
      {},
      time_ms !== null && h("p", {}, t("You were faster than {share} of the other winners.", { share })),
      note(t("The median win took {time}.", { time: raceTime(median_time_ms) })),
    ),
  );
}
