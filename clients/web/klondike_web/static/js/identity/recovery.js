// Making a recovery key, and showing it the one time that it can be shown.

/** @import {Devices} from "protocol" */
import { callServer } from "../core/calls.js";
import { connection } from "../core/connection.js";
import { fill, h, saveFile } from "../core/dom.js";
import { shortDate } from "../core/format.js";
import { preferences, remember } from "../core/preferences.js";
import { copy, shareable } from "../core/sharing.js";
import { button, confirmed, dialogIn, panel } from "../core/widgets.js";

const PURPOSE = "A recovery key brings your record to any device, even if this one is lost or cleared.";
const QR_SCALE = 6;
const QR_BORDER = 4;

/** @param {Devices} ways @param {() => void} redraw */
export function recoveryControls({ recovery_key_at: madeAt }, redraw) {
  const make = async () => {
    await showNewKey();
    redraw();
  };
  return [
    h("p", { class: "note" }, madeAt ? `You made a recovery key on ${shortDate(madeAt)}.` : PURPOSE),
    button(madeAt ? "Replace recovery key" : "Get a recovery key", make, { class: !madeAt && "primary" }),
  ];
}

/** A panel that appears once for each player, if nothing but this browser keeps them. */
export function recoveryOffer() {
  const offer = panel("");
  offer.hidden = true;
  const { id } = connection.player;
  const show = (/** @type {Devices} */ ways) => {
    if (ways.recovery_key_at || ways.logins.length > 0 || !offer.isConnected) return;
    const watcher = new IntersectionObserver(([{ isIntersecting }]) => {
      if (!isIntersecting) return; // below the fold, it has not been offered yet
      watcher.disconnect();
      remember({ offered: [...preferences.offered, id] });
    });
    const accept = async () => {
      await showNewKey();
      offer.remove();
    };
    const answers = [
      button("Get a recovery key", accept),
      button("No thanks", () => offer.remove(), { class: "quiet" }),
    ];
    watcher.observe(answers[0]);
    fill(
      offer,
      h("h2", {}, "Keep your record"),
      h("p", {}, `${PURPOSE} You can also get one later, on your profile.`),
      h("div", { class: "row" }, ...answers),
    );
    offer.hidden = false;
  };
  if (!preferences.offered.includes(id)) connection.ask("devices").then(show, () => {});
  return offer;
}

async function showNewKey() {
  const warning = h("p", {}, "The one that you saved before will stop working.");
  const hasOne = (await connection.ask("devices")).recovery_key_at !== null; // perhaps from another device
  if (hasOne && !(await confirmed("Replace your recovery key?", "Replace", warning))) return;
  // It opens before the old key is void, so that a second click cannot leave the page. It lies outside the
  // screen, so that a rematch cannot take away a key that is not saved yet.
  const shown = dialogIn(document.body, "Your recovery key");
  const closed = new Promise((resolve) => shown.addEventListener("close", resolve));
  const { key } = await connection.ask("recovery_key").catch((refusal) => {
    shown.close();
    throw refusal;
  });
  const link = shareable(`/recover#${key}`);
  const text = `Klondike Race recovery key for ${connection.player.name}\n\n${key}\n\n${link}\n`;
  const qr = h("canvas", { class: "qr", role: "img", "aria-label": "The link as a QR code", hidden: true });
  const saveQr = button(
    "Save QR code",
    () => qr.toBlob((png) => png && saveFile("klondike-race-key.png", png)),
    {
      hidden: true,
    },
  );
  shown.append(
    h("p", { class: "note" }, "Save it now: it cannot be shown again. Anyone who has it can play as you."),
    h("strong", { class: "code key" }, key),
    qr,
    h(
      "div",
      { class: "fields" },
      button("Copy key", () => copy(key)),
      button("Copy link", () => copy(link)),
      button("Save as text", () => saveFile("klondike-race-key.txt", new Blob([text]))),
      saveQr,
    ),
    button("Done", () => shown.close(), { class: "primary" }),
  );
  callServer("/browser/qr", { link }).then(
    ({ rows }) => {
      paint(qr, rows);
      qr.hidden = saveQr.hidden = false;
    },
    () => {}, // the key and the link are enough
  );
  await closed;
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
