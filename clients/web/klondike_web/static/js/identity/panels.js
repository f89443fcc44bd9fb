// What a player can do about who they are: on their own profile, and at /recover.

/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { fill, h, saveFile, sleep } from "../core/dom.js";
import { go } from "../core/router.js";
import { button, confirmed, lineForm, page, panel, rename } from "../core/widgets.js";
import { devicesPanel } from "./devices.js";
import { recoveryControls } from "./recovery.js";
import { signInControls } from "./sign-in.js";
import { become, secretIn, switchingPanel } from "./switching.js";

/** @param {HTMLElement} root @param {() => void} redraw */
export async function identityPanels(root, redraw) {
  const ways = await connection.ask("devices");
  const name = lineForm("Your name", "Rename", (name) => rename(name).then(redraw), {
    value: connection.player.name,
    maxlength: 40,
  });
  const actions = [button("Download my data", download), button("Delete me", erase, { class: "quiet" })];
  return [
    panel(
      "Your identity",
      name,
      ...recoveryControls(ways, redraw),
      ...(await signInControls(root, ways, redraw)),
    ),
    devicesPanel(ways, redraw),
    await switchingPanel(redraw),
    panel("Your data", h("div", { class: "row" }, ...actions)),
  ];
}

/** A recovery link holds its key after the #, which a browser sends to no server. @param {Visit} visit */
export async function recoverScreen({ root }) {
  const key = location.hash;
  history.replaceState(null, "", location.pathname);
  const redraw = () => go("/recover", { replace: true });
  const ways = await connection.ask("devices");
  const forms = await switchingPanel(redraw);
  forms.append(...(await signInControls(root, ways, redraw)));
  fill(root, ...page("Get your player back", h("div", { class: "columns" }, forms)));
  if (!key) return;
  await become(secretIn(decodeURIComponent(key), true), { alwaysAsk: true }).catch((error) =>
    forms.prepend(h("p", { class: "failed", role: "alert" }, error.message)),
  );
}

async function download() {
  /** @type {Record<string, unknown[]>} */
  const data = {};
  /** @type {string | null} */
  let cursor = null;
  for (;;) {
    /** @type {import("protocol").MyData | null} */
    const page = await connection.ask("my_data", { cursor }).catch((refusal) => {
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
  const warning = h(
    "p",
    {},
    "Your results, replays and chat go too, on every device. This cannot be undone.",
  );
  if (!(await confirmed(`Delete ${connection.player.name}?`, "Delete", warning))) return;
  await connection.ask("delete_player");
  connection.startAfresh();
}
