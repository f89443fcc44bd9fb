// A room between races: who is here, how to join, and what comes next.

/** @import {Seat as Sitter} from "protocol" */
/** @import {Chat} from "./chat.js" */
/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { keep } from "../core/draw.js";
import { facts } from "../core/format.js";
import { columns, page } from "../core/page.js";
import { isOwn, nameOf, newcomerNote, speechForm } from "../core/people.js";
import { go } from "../core/router.js";
import { copy, linkText, localLinkNote, shareable, streamButton } from "../core/sharing.js";
import { button, note, panel, row, toggle } from "../core/widgets.js";
import { t, tIn } from "../core/words.js";
import { inviteFriends } from "../friends/actions.js";
import { moreButton } from "../moderation/menu.js";
import { hostButton, removeButton } from "./hosting.js";
import { settingsPanel } from "./settings.js";
import { raceNow } from "./starting.js";

/** @param {Seat} seat @param {Chat} chat */
export function lobby(seat, chat) {
  const { invitation, people, settings, talk } = lobbyPanels(seat, chat);
  if (people) people.append(startControls(seat));
  return page(
    seat.isSolo ? t("Solo game") : t("Room {code}", { code: seat.code }),
    columns(people, invitation, settings, talk),
  );
}

/** The same panels stand beside the last results. @param {Seat} seat @param {Chat} chat */
export function lobbyPanels(seat, chat) {
  const { room } = seat;
  const talk = seat.hasChat && panel(t("Chat"), keep(chat.element));
  if (!room?.seats || room.quick) return { talk };
  const people = panel(
    room.phase === "lobby" ? t("Players") : t("Here now"),
    !(seat.isSolo && room.seats.length === 1) &&
      h("ul", { class: "people" }, ...room.seats.map((each) => person(each, seat))),
  );
  if (room.locked) people.firstElementChild?.append(h("small", { class: "badge" }, t("locked")));
  return {
    invitation: room.club ? clubNote(room.club) : !seat.isSolo && invitationTo(seat),
    people,
    settings: room.settings && settingsPanel(room.settings, seat),
    talk,
  };
}

/** @param {string} id */
function clubNote(id) {
  return panel(
    t("The club’s room"),
    h("p", {}, t("Members join by pressing Race now on the club’s page.")),
    row(h("a", { href: `/club/${id}` }, t("The club’s page")), streamButton()),
  );
}

/** @param {Seat} seat */
function listingControls({ room, isHost }) {
  const list = (/** @type {string | null} */ name) => connection.ask("list_room", { name });
  if (room?.name)
    return [
      note(t("Listed on the home page as “{name}”. Anyone can come.", { name: room.name })),
      isHost && newcomerNote(),
      isHost && button(t("Make private"), () => list(null)),
    ];
  if (!isHost || connection.gag) return [];
  return [
    note(t("Or list the room on the home page, for anyone to join.")),
    newcomerNote(),
    speechForm(t("A name for the room"), t("List it"), list, { maxlength: 40 }),
  ];
}

/** @param {Seat} seat */
function invitationTo(seat) {
  const link = shareable(`/r/${seat.code}`);
  const qr = {
    src: `/qr.svg?link=${encodeURIComponent(link)}`,
    alt: t("QR code of the invitation"),
    width: 132,
    height: 132,
  };
  const copies = row(
    button(t("Copy link"), () => copy(link)),
    !seat.isSpectator && button(t("Your friends"), inviteFriends),
    button(t("Link to watch"), () => copy(`${link}?watch`), { class: "quiet" }),
    streamButton(),
  );
  return panel(
    t("Invite friends"),
    h("div", { class: "invitation" }, h("img", qr), h("div", {}, linkText(link), copies)),
    localLinkNote(link),
    h("div", { class: "listing" }, ...listingControls(seat)),
  );
}

/** @param {Sitter} sitter @param {Seat} seat */
function person({ player, away_since, ready, sitting_out }, seat) {
  const isHost = player.id === seat.room?.host;
  const isReady = ready && !isHost && !sitting_out && away_since === null;
  const role = isHost ? t("host") : !sitting_out && (ready ? t("ready") : t("not ready"));
  const state = away_since === null ? facts(role, sitting_out && t("sitting out")) : t("away");
  return h(
    "li",
    { "data-key": player.id },
    nameOf(player),
    h("span", { class: `badge ${isReady ? "good" : ""}` }, state),
    moreButton(player, { onMute: () => seat.enter() }),
    removeButton(player, seat),
  );
}

/** The host's start, a guest's ready mark, or a spectator's way in. @param {Seat} seat */
export function startControls(seat) {
  const leave = button(tIn("room", "Leave"), () => connection.ask("leave").then(() => go("/")), {
    class: "quiet",
  });
  const { room, isSpectator } = seat;
  if (!(room?.quick || isSpectator)) return seatedControls(seat, leave);
  const main = room?.quick
    ? button(isSpectator ? t("Race now") : t("Race again"), () => raceNow(room.rules.draw), {
        class: "primary",
      })
    : button(t("Take a seat"), () => go(`/r/${seat.code}`), { class: "primary" });
  return h("div", { class: "row start" }, main, leave);
}

/** @param {Seat} seat @param {HTMLElement} leave */
function seatedControls(seat, leave) {
  const own = seat.room?.seats?.find(isOwn);
  const ready = Boolean(own?.ready);
  const main = seat.isHost
    ? button(startLabel(seat), () => connection.ask("start"), { class: "primary" })
    : button(ready ? t("Not ready") : t("I’m ready"), () => connection.ask("ready", { ready: !ready }), {
        class: !ready && "primary",
        "data-key": "ready",
      });
  const sitOut = (/** @type {boolean} */ sitting_out) => connection.ask("sit_out", { sitting_out });
  return h(
    "div",
    { class: "row start" },
    main,
    hostButton(seat),
    leave,
    !seat.isSolo && toggle(t("Sit out and watch"), Boolean(own?.sitting_out), sitOut),
    !seat.isHost && note(t("The host starts the race.")),
  );
}

/** @param {Seat} seat */
function startLabel({ room, isSolo }) {
  if (isSolo) return t("New deal");
  if (room?.phase === "lobby") return t("Start the race");
  return room?.series?.played && room.series.played < room.series.deals ? t("Next deal") : t("Rematch");
}
