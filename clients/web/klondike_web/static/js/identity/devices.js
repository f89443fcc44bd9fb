/** @import {Device, Devices} from "protocol" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { dateAndTime, shortDate } from "../core/format.js";
import { button, confirmed, panel } from "../core/widgets.js";

// In each, the first that the user agent names is the right one.
const BROWSERS = {
  Edg: "Edge",
  OPR: "Opera",
  Firefox: "Firefox",
  FxiOS: "Firefox",
  CriOS: "Chrome",
  Chrom: "Chrome",
  Safari: "Safari",
};
const SYSTEMS = {
  Android: "Android",
  iPhone: "iPhone",
  iPad: "iPad",
  Windows: "Windows",
  CrOS: "ChromeOS",
  Mac: "Mac",
  Linux: "Linux",
};

export function nameThisDevice() {
  const find = (/** @type {Record<string, string>} */ names) =>
    Object.entries(names).find(([mark]) => navigator.userAgent.includes(mark))?.[1];
  const name = [find(BROWSERS) ?? "A browser", find(SYSTEMS)].filter(Boolean).join(" on ");
  connection.send("name_device", { name }).catch(() => {}); // the next hello tries again
}

/** @param {Devices} ways @param {() => void} redraw */
export function devicesPanel(ways, redraw) {
  const code = h("p", { role: "status" });
  const showCode = async () => {
    const { link_code } = await connection.ask("link_code");
    fill(
      code,
      h("strong", { class: "code" }, `${link_code.slice(0, 4)}-${link_code.slice(4)}`),
      " Enter it on the other device’s profile page within ten minutes.",
    );
  };
  return panel(
    "Devices",
    h("ul", { class: "people" }, ...ways.devices.map((device) => row(device, ways, redraw))),
    button("Play on another device", showCode),
    code,
  );
}

/** @param {Device} device @param {Devices} ways @param {() => void} redraw */
function row({ id, name, added_at, seen_at }, { devices, recovery_key_at, logins }, redraw) {
  const isThis = id === connection.welcome?.device?.id;
  const label = name ?? "Unnamed device";
  const seen = isThis ? "This device" : seen_at && `Last used ${shortDate(seen_at)}`;
  const facts = [seen, added_at && `added ${dateAndTime(added_at)}`].filter(Boolean).join(" · ");
  const signOut = async () => {
    if (devices.length === 1 && !recovery_key_at && logins.length === 0)
      throw new Error("That would leave no way back to this player. Get a recovery key first.");
    const advice = isThis
      ? "This browser becomes a new guest."
      : recovery_key_at && "If it was lost or stolen, replace your recovery key too.";
    const question = isThis ? "Sign out of this browser?" : `Sign out ${label}?`;
    if (!(await confirmed(question, "Sign out", !isThis && h("p", {}, facts), advice && h("p", {}, advice))))
      return;
    await connection.ask("sign_out", { device: id });
    if (isThis) connection.startAfresh();
    else redraw();
  };
  return h(
    "li",
    {},
    h("span", { class: "name" }, h("bdi", {}, label), h("small", { class: "note" }, facts)),
    button("Sign out", signOut, {
      class: "quiet",
      "aria-label": `Sign out ${isThis ? "this device" : label}`,
    }),
  );
}
