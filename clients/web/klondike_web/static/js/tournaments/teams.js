// A match of club against club.

/** @import {Club, TournamentPage} from "protocol" */
/** @import {Live} from "../core/live.js" */
import { Abandoned, connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { countOf } from "../core/format.js";
import { nameOf } from "../core/people.js";
import { button, closeButton, confirmed, dataTable, dialog, note, panel, row } from "../core/widgets.js";
import { plural, t } from "../core/words.js";

/** @param {Live} live @param {TournamentPage} page */
export async function teamsPanel(live, { tournament: { id, phase, team_size }, teams, may_organise }) {
  const { own } = await live.read("clubs", { limit: 0 });
  const run = own.filter(({ role }) => role !== "member");
  const isOpen = phase === "scheduled" || phase === "running";
  /** @param {string} club @param {string} name @param {boolean} entered */
  const enter = async (club, name, entered) => {
    const isSure = await (entered
      ? confirmed(
          t("Enter {club}?", { club: name }),
          t("Enter"),
          t(
            "Its members can then sign up. Whoever has this page’s link sees the club’s name, and who plays for it.",
          ),
        )
      : confirmed(
          t("Take {club} out?", { club: name }),
          t("Take out"),
          t("Its members can play no further deal."),
        ));
    if (isSure) await connection.ask("enter_club", { tournament: id, club, entered });
  };
  const rows = teams.map(({ club, name, place, points, players, counted }) => ({
    key: club,
    own: own.some((each) => each.id === club),
    cells: [
      place,
      h(
        "div",
        {},
        h("strong", {}, h("bdi", {}, name)),
        note(countOf.players(players)),
        points > 0 && h("div", { class: "counted" }, ...counted.map((player) => nameOf(player))),
      ),
      h(
        "div",
        {},
        h("strong", {}, points),
        isOpen &&
          (may_organise || run.some((each) => each.id === club)) &&
          button("✕", () => enter(club, name, false), {
            class: "quiet more",
            "aria-label": t("Take {club} out?", { club: name }),
          }),
      ),
    ],
  }));
  const waiting = run.filter((club) => isOpen && !teams.some((team) => team.club === club.id));
  return panel(
    t("Club against club"),
    rows.length > 0 && dataTable(["#", t("Club"), t("Points")], rows),
    note(
      plural("Each club’s best player counts.", "Each club’s best {count} players count.", team_size ?? 1),
    ),
    isOpen && note(t("A club’s admin enters it here, so send them this page’s link.")),
    waiting.length > 0 &&
      row(
        ...waiting.map(({ id, name }) =>
          button(t("Enter {club}", { club: name }), () => enter(id, name, true)),
        ),
      ),
  );
}

/** The club that the player signs up for, if they have a choice.
 * @param {TournamentPage} page @returns {Promise<Club["id"] | null>} */
export async function chooseSide({ teams, you }) {
  if (teams.length < 2 || you?.club) return null;
  const own = (await connection.ask("clubs", { limit: 0 })).own.filter(({ id }) =>
    teams.some(({ club }) => club === id),
  );
  if (own.length < 2) return null;
  const choices = own.map(({ id, name }) => button(name, () => asked.close(id)));
  const asked = dialog(
    t("Which club do you play for?"),
    ...choices,
    closeButton(t("Cancel"), { class: "quiet" }),
  );
  await new Promise((closed) => asked.addEventListener("close", closed));
  if (!asked.returnValue) throw new Abandoned();
  return asked.returnValue;
}
