// Making a recovery key, and showing it the one time that it can be shown.

/** @import {Devices} from "protocol" */
import { callServer } from "../core/calls.js";
import { connection } from "../core/connection.js";
import { fill, h, saveFile } from "../core/dom.js";
import { shortDate } from "../core/format.js";
import { preferences, remember } from "../core/preferences.js";
import { copy, shareable } from "../core/sharing.js";
import { SITE } from "../core/site.js";
import { button, confirmed, note, row } from "../core/widgets.js";
import { sentences, t } from "../core/words.js";

const QR_SCALE = 6;
const QR_BORDER = 4;

function purpose() {
  return t("A recovery key brings your record to any device, even if this one is lost or cleared.");
}

/** @param {Devices} ways */
export function recoveryControls({ recovery_key_at: madeAt }) {
  const label = madeAt ? t("Replace recovery key") : t("Get a recovery key");
  return [
    note(madeAt ? t("You made a recovery key on {date}.", { date: shortDate(madeAt) }) : purpose()),
    button(label, showNewKey, { class: !madeAt && "primary", "data-key": "key" }),
  ];
}

/** A panel that appears once for each player, if nothing but this browser keeps them. */
export function recoveryOffer() {
  const offer = h("section", { class: "panel offer" });
  offer.hidden = true;
  const { id } = connection.player;
  const show = (/** @type {Devices} */ ways) => {
    if (ways.recovery_key_at || ways.logins.length > 0) return;
    const watcher = new IntersectionObserver(([{ isIntersecting }]) => {
      if (!isIntersecting) return; // below the fold, it has not been offered yet
      watcher.disconnect();
      remember({ offered: [...preferences.offered, id] });
    });
    const dismiss = () => {
      offer.hidden = true;
      fill(offer);
    };
    const accept = button(t("Get a recovery key"), () => showNewKey().then(dismiss));
    watcher.observe(accept);
    fill(
      offer,
      h("h2", {}, t("Keep your record")),
      h("p", {}, sentences(purpose(), t("You can also get one later, on your profile."))),
      row(accept, button(t("No thanks"), dismiss, { class: "quiet" })),
    );
    offer.hidden = false;
  };
  if (!preferences.offered.includes(id)) connection.load("devices").then(show, () => {});
  return offer;
}

/** Only `close` dismisses it. It lies outside the screen, so that a rematch cannot take away an unsaved key. */
function keyDialog() {
  const [title, warning] = [t("Your recovery key"), h("p", { class: "failed", role: "alert" })];
  const element = h("dialog", { "aria-label": title }, h("h2", {}, title), warning);
  const warn = (/** @type {Event} */ event) => {
    event.preventDefault();
    warning.textContent = t("This key cannot be shown again. Save it, and then press Done.");
  };
  element.addEventListener("cancel", warn);
  // A browser lets a second Escape through.
  const closed = new Promise((resolve) =>
    element.addEventListener("close", (event) => {
      if (element.returnValue === "done") return resolve(element.remove());
      warn(event);
      element.showModal();
    }),
  );
  document.body.append(element);
  element.showModal();
  return { element, closed, close: () => element.close("done") };
}

async function showNewKey() {
  const hasOne = (await connection.ask("devices")).recovery_key_at !== null; // perhaps from another device
  if (
    hasOne &&
    !(await confirmed(
      t("Replace your recovery key?"),
      t("Replace"),
      t("The one that you saved before will stop working."),
    ))
  )
    return;
  await connection.reach();
  const shown = keyDialog(); // before the old key is void, so that a second click cannot leave the page
  const { key } = await connection.send("recovery_key").catch((refusal) => {
    shown.close();
    throw refusal;
  });
  const link = shareable(`/recover#${key}`);
  const text = `${t("{site} recovery key for {name}", { site: SITE.name, name: connection.player.name })}\n\n${key}\n\n${link}\n`;
  const qr = h("canvas", {
    class: "qr",
    role: "img",
    "aria-label": t("The link as a QR code"),
    hidden: true,
  });
  const saveQr = button(
    t("Save QR code"),
    () => qr.toBlob((png) => png && saveFile("klondike-race-key.png", png)),
    { hidden: true },
  );
  shown.element.append(
    note(t("Save it now: it cannot be shown again. Anyone who has it can play as you.")),
    h("strong", { class: "code key", dir: "ltr" }, key),
    qr,
    h(
      "div",
      { class: "fields" },
      button(t("Copy key"), () => copy(key)),
      button(t("Copy link"), () => copy(link)),
      button(t("Save as text"), () => saveFile("klondike-race-key.txt", new Blob([text]))),
      saveQr,
    ),
    button(t("Done"), shown.close, { class: "primary" }),
  );
  callServer("/browser/qr", { link }).then(
    ({ rows }) => {
      paint(qr, rows);
      qr.hidden = saveQr.hidden = false;
    },
    () => {}, // the key and the link are enough
  );
  await shown.closed;
}

/** @param {HTMLCanvasElement} canvas @param {string[]} rows */
function paint(canvas, rows) {
  canvas.width = canvas.height = (rows.length + 2 * QR_BORDER) * QR_SCALE;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#000";
  pen.scale(QR_SCALE, QR_SCALE);
  for (const [y, row] of rows.entries())
    for (const [x, cell] of [...row].entries())
      if (cell === "1") pen.fillRect(x + QR_BORDER, y + QR_BORDER, 1, 1);
}
