// A room between races: who is here, how to join, and what comes next.

/** @import {Seat as Sitter} from "protocol" */
/** @import {Chat} from "./chat.js" */
/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { fill, h, region } from "../core/dom.js";
import { go } from "../core/router.js";
import { copy, shareable, streamButton } from "../core/sharing.js";
import { button, lineForm, nameOf, page, panel, toggle } from "../core/widgets.js";
import { moreButton } from "../moderation/menu.js";
import { raceNow } from "../screens/quick.js";
import { hostButton, removeButton } from "./hosting.js";
import { settingsForm } from "./settings.js";

/** @param {HTMLElement} root @param {Seat} seat @param {Chat} chat */
export function lobby(root, seat, chat) {
  const { invitation, people, controls, settings, talk, update } = lobbyPanels(seat, chat);
  people?.append(controls);
  const columns = h("div", { class: "columns" }, invitation, people, settings, talk);
  fill(root, ...page(seat.isSolo ? "Solo game" : `Room ${seat.code}`, columns));
  return update;
}

/** The same panels stand beside the last results. @param {Seat} seat @param {Chat} chat */
export function lobbyPanels(seat, chat) {
  const [list, controls, settings] = [h("div"), h("div", { class: "row" }), panel("")];
  const [drawPeople, drawControls, drawSettings] = [list, controls, settings].map(region);
  const listing = h("div", { class: "listing" });
  const drawListing = region(listing);
  const update = () => {
    const { room } = seat;
    if (!room?.seats) return;
    drawListing([room.name, seat.isHost], () => listingControls(seat));
    const { seats, host, owner, locked, series } = room;
    drawPeople([seats, host, owner, locked], () => [
      h(
        "h2",
        {},
        room.phase === "lobby" ? "Players" : "Here now",
        locked && h("small", { class: "badge" }, "locked"),
      ),
      !(seat.isSolo && seats.length === 1) &&
        h("ul", { class: "people" }, ...seats.map((each) => person(each, seat))),
    ]);
    drawControls([seats, host, series, seat.isSpectator], () => startControls(seat));
    drawSettings([room.settings, seat.isHost], () =>
      room.settings ? settingsForm(room.settings, seat) : [],
    );
  };
  const talk = !seat.isSolo && panel("Chat", chat.element);
  if (seat.room?.quick) return { controls, talk, update };
  const club = seat.room?.club;
  return {
    invitation: club ? clubNote(club) : !seat.isSolo && invitationTo(seat.code, listing),
    people: panel("", list),
    controls,
    settings,
    talk,
    update,
  };
}

/** @param {string} id */
function clubNote(id) {
  return panel(
    "The club’s room",
    h(
      "p",
      {},
      "Members join by pressing Race now on ",
      h("a", { href: `/club/${id}` }, "the club’s page"),
      ".",
    ),
    h("div", {}, streamButton()),
  );
}

/** @param {Seat} seat */
function listingControls({ room, isHost }) {
  const list = (/** @type {string | null} */ name) => connection.ask("list_room", { name });
  if (room?.name)
    return [
      h(
        "p",
        { class: "note" },
        "Listed on the home page as “",
        h("bdi", {}, room.name),
        "”. Anyone can come.",
      ),
      isHost && button("Make private", () => list(null)),
    ];
  return isHost
    ? [
        h("p", { class: "note" }, "Or list the room on the home page, for anyone to join."),
        lineForm("A name for the room", "List it", list, { maxlength: 40 }),
      ]
    : [];
}

/** @param {string} code @param {HTMLElement} listing */
function invitationTo(code, listing) {
  const link = shareable(`/r/${code}`);
  const qr = {
    src: `/qr.svg?link=${encodeURIComponent(link)}`,
    alt: "QR code of the invitation",
    width: 132,
    height: 132,
  };
  const copies = [
    button("Copy link", () => copy(link)),
    button("Link to watch", () => copy(`${link}?watch`), { class: "quiet" }),
    streamButton(),
  ];
  return panel(
    "Invite friends",
    h(
      "div",
      { class: "invitation" },
      h("img", qr),
      h("div", {}, h("p", { class: "link" }, link), h("div", { class: "row" }, ...copies)),
    ),
    /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(new URL(link).hostname) &&
      h(
        "p",
        { class: "note" },
        "This link works only on this machine. For others on your network, start the server with --lan.",
      ),
    listing,
  );
}

/** @param {Sitter} sitter @param {Seat} seat */
function person({ player, away_since, ready, sitting_out }, seat) {
  const isHost = player.id === seat.room?.host;
  const isReady = ready && !isHost && !sitting_out && away_since === null;
  const role = isHost ? "host" : sitting_out ? "" : ready ? "ready" : "not ready";
  const state =
    away_since === null ? [role, sitting_out && "sitting out"].filter(Boolean).join(", ") : "away";
  return h(
    "li",
    {},
    nameOf(player),
    h("span", { class: `badge ${isReady ? "good" : ""}` }, state),
    moreButton(player, { onMute: () => seat.enter() }),
    removeButton(player, seat),
  );
}

/** The host's start, a guest's ready mark, or a spectator's way in. @param {Seat} seat */
function startControls(seat) {
  const leave = button("Leave", () => connection.ask("leave").then(() => go("/")), { class: "quiet" });
  if (seat.room?.quick) {
    const { draw } = seat.room.rules;
    return [
      button(seat.isSpectator ? "Race now" : "Race again", () => raceNow(draw), { class: "primary" }),
      leave,
    ];
  }
  if (seat.isSpectator)
    return [
      h(
        "div",
        { class: "row" },
        button("Take a seat", () => go(`/r/${seat.code}`), { class: "primary" }),
        leave,
      ),
    ];
  const own = seat.room?.seats?.find(({ player }) => player.id === connection.player.id);
  const ready = Boolean(own?.ready);
  const main = seat.isHost
    ? button(startLabel(seat), () => connection.send("start"), { class: "primary" })
    : button(ready ? "Not ready" : "I’m ready", () => connection.ask("ready", { ready: !ready }), {
        class: !ready && "primary",
        "data-key": "ready",
      });
  return [
    h("div", { class: "row" }, main, hostButton(seat), leave),
    !seat.isSolo &&
      toggle("Sit out and watch", Boolean(own?.sitting_out), (sitting_out) =>
        connection.ask("sit_out", { sitting_out }),
      ),
    !seat.isHost && h("p", { class: "note" }, "The host starts the race."),
  ];
}

/** @param {Seat} seat */
function startLabel({ room, isSolo }) {
  if (isSolo) return "New deal";
  if (room?.phase === "lobby") return "Start the race";
  return room?.series?.played && room.series.played < room.series.deals ? "Next deal" : "Rematch";
}
