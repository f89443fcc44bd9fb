// The console's invitations.

/** @import {Invitation} from "protocol" */
/** @import {Live} from "../core/live.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { dateAndTime, facts, span } from "../core/format.js";
import { columns } from "../core/page.js";
import { copy, linkText, localLinkNote, shareable } from "../core/sharing.js";
import {
  button,
  closeButton,
  confirmed,
  dialog,
  lineForm,
  note,
  panel,
  row,
  select,
} from "../core/widgets.js";
import { t } from "../core/words.js";

const [PAGE, DAY_S] = [20, 86_400];
const terms = { uses: 50, for_s: 14 * DAY_S };

/** @param {Live} live */
export async function invitationsContent(live) {
  const list = await live.paged("invitations", PAGE, async (offset) => {
    const { invitations, total } = await live.read("invitations", { offset, limit: PAGE });
    return [
      [
        total
          ? h("ul", { class: "people wrapping" }, ...invitations.map(invitationRow))
          : note(t("There are none yet.")),
      ],
      total,
    ];
  });
  const make = async (/** @type {string} */ label) =>
    showLink((await connection.ask("invite", { ...terms, label: label || null })).invitations[0]);
  const choose = (/** @type {Partial<typeof terms>} */ change) =>
    Object.assign(terms, change) && live.redraw();
  const form = panel(
    t("New invitation"),
    !connection.welcome?.features.includes("members_only") &&
      note(t("This site is open to all, so nobody needs an invitation.")),
    h(
      "div",
      { class: "fields" },
      select(
        t("How many it lets in"),
        [1, 10, 50, 200, 1000].map((uses) => [uses, String(uses)]),
        terms.uses,
        (uses) => choose({ uses }),
      ),
      select(
        t("How long it works"),
        [1, 7, 14, 30, 365].map((days) => [days * DAY_S, span(days * DAY_S)]),
        terms.for_s,
        (for_s) => choose({ for_s }),
      ),
    ),
    lineForm(t("A label (optional)"), t("Make it"), make, { required: false, maxlength: 40 }),
  );
  return [columns(form, panel(t("Invitations"), ...list))];
}

/** @param {Invitation} invitation */
function showLink({ code, label }) {
  const link = shareable(`/invite/${code}`);
  const qr = h("img", {
    src: `/qr.svg?link=${encodeURIComponent(link)}`,
    alt: t("QR code of the invitation"),
    width: 260,
    height: 260,
  });
  dialog(
    label ?? t("New invitation"),
    qr,
    linkText(link),
    localLinkNote(link),
    row(
      button(t("Copy link"), () => copy(link), { class: "primary" }),
      closeButton(),
    ),
  );
}

/** @param {Invitation} invitation */
function invitationRow(invitation) {
  const { code, label, used, uses, expires_at, works } = invitation;
  const revoke = async () => {
    if (
      await confirmed(t("Revoke an invitation"), t("Revoke"), t("The old link stops working. Members stay."))
    )
      await connection.ask("revoke_invite", { invite: code });
  };
  const state = facts(
    t("Used: {used} of {uses}", { used, uses }),
    works ? t("Until {time}.", { time: dateAndTime(expires_at) }) : t("It no longer works."),
  );
  return h(
    "li",
    { "data-key": code },
    h("div", { class: "entry" }, h("strong", { translate: "no" }, h("bdi", {}, label ?? code)), note(state)),
    works && button(t("Show the link"), () => showLink(invitation)),
    works && button(t("Revoke"), revoke, { class: "quiet" }),
  );
}
