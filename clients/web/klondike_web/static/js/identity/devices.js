/** @import {Device, Devices} from "protocol" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { shortDate } from "../core/format.js";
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
function row({ id, name, seen_at }, { recovery_key_at }, redraw) {
  const isThis = id === connection.welcome?.device?.id;
  const label = name ?? "Unnamed device";
  const signOut = async () => {
    const advice = isThis
      ? "This browser becomes a new guest."
      : recovery_key_at && "If it was lost or stolen, replace your recovery key too.";
    const question = isThis ? "Sign out of this browser?" : `Sign out ${label}?`;
    if (!(await confirmed(question, "Sign out", advice && h("p", {}, advice)))) return;
    await connection.ask("sign_out", { device: id });
    if (isThis) connection.startAfresh();
    else redraw();
  };
  const seen = isThis ? "This device" : seen_at && `Last used ${shortDate(seen_at)}`;
  return h(
    "li",
    {},
    h("span", { class: "name" }, h("bdi", {}, label), seen && h("small", { class: "note" }, seen)),
    button("Sign out", signOut, {
      class: "quiet",
      "aria-label": `Sign out ${isThis ? "this device" : label}`,
    }),
  );
}
