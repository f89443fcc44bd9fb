// What a player can do about who they are: on their own profile, and at /recover.

/** @import {Live} from "../core/live.js" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { h, saveFile, sleep } from "../core/dom.js";
import { showLive } from "../core/live.js";
import { inPlainWords } from "../core/notices.js";
import { columns, page } from "../core/page.js";
import { namingForm, rename } from "../core/people.js";
import { button, confirmed, panel, row } from "../core/widgets.js";
import { t } from "../core/words.js";
import { devicesPanel } from "./devices.js";
import { recoveryControls } from "./recovery.js";
import { signInControls } from "./sign-in.js";
import { become, secretIn, switchingPanel } from "./switching.js";

/** @param {Live} live */
export async function identityPanels(live) {
  const ways = await live.read("devices", {});
  const name = namingForm(t("Your name"), t("Rename"), rename, {
    value: connection.player.name,
    maxlength: 40,
  });
  return [
    panel(t("Your identity"), name, ...recoveryControls(ways), ...(await signInControls(live, ways))),
    devicesPanel(live, ways),
    switchingPanel(live),
    panel(
      t("Your data"),
      row(button(t("Download my data"), download), button(t("Delete me"), erase, { class: "quiet" })),
    ),
  ];
}

/** A recovery link holds its key after the #, which a browser sends to no server. @param {Visit} visit */
export async function recoverScreen(visit) {
  const [key, fault] = [location.hash, h("p", { class: "failed", role: "alert" })];
  history.replaceState(null, "", location.pathname);
  await showLive(visit, async (live) => {
    const forms = switchingPanel(live);
    forms.append(...(await signInControls(live, await live.read("devices", {}))));
    return page(
      t("Get your player back"),
      live.keep("fault", () => fault),
      columns(forms),
    );
  });
  if (!key || visit.signal.aborted) return;
  await become(secretIn(decodeURIComponent(key), true), { alwaysAsk: true }).catch((error) => {
    fault.textContent = inPlainWords(error);
  });
}

async function download() {
  /** @type {Record<string, unknown[]>} */
  const data = {};
  /** @type {string | null} */
  let cursor = null;
  for (;;) {
    /** @type {import("protocol").MyData | null} */
    const page = await connection.load("my_data", { cursor }).catch((refusal) => {
      if (refusal.code !== "rate_limited") throw refusal;
      return null;
    });
    if (page) {
      data[page.section] = [...(data[page.section] ?? []), ...page.items];
      cursor = page.next;
      if (cursor === null) break;
    } else await sleep(1000);
  }
  saveFile("klondike-race-data.json", new Blob([JSON.stringify(data, null, 1)]));
}

async function erase() {
  const warning = t("Your results, replays and chat go too, on every device. This cannot be undone.");
  if (!(await confirmed(t("Delete {name}?", { name: connection.player.name }), t("Delete"), warning))) return;
  await connection.ask("delete_player");
  connection.startAfresh();
}
