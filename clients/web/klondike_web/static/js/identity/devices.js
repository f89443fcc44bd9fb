/** @import {Device, Devices} from "protocol" */
/** @import {Live} from "../core/live.js" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { dateAndTime, facts, shortDate } from "../core/format.js";
import { button, confirmed, panel } from "../core/widgets.js";
import { t } from "../core/words.js";

/** @param {Live} live @param {Devices} ways */
export function devicesPanel(live, ways) {
  const rows = ways.devices.map((device) => deviceRow(device, ways));
  return panel(
    t("Devices"),
    h("ul", { class: "people wrapping" }, ...rows),
    live.keep(`linking ${ways.devices.length}`, linking),
  );
}

function linking() {
  const code = h("p", { role: "status" });
  const showCode = async () => {
    const { link_code } = await connection.ask("link_code");
    const written = h(
      "strong",
      { class: "code", dir: "ltr" },
      `${link_code.slice(0, 4)}-${link_code.slice(4)}`,
    );
    fill(code, written, " ", t("Enter it on the other device’s profile page within ten minutes."));
  };
  return h("div", { class: "stack" }, button(t("Play on another device"), showCode), code);
}

/** @param {Device} device @param {Devices} ways */
function deviceRow({ id, name: given, added_at, seen_at }, { devices, recovery_key_at, logins }) {
  const isThis = id === connection.welcome?.device?.id;
  const name = given ?? t("Unnamed device");
  const seen = isThis ? t("This device") : seen_at && t("Last used {date}", { date: shortDate(seen_at) });
  const about = facts(seen, added_at && t("added {time}", { time: dateAndTime(added_at) }));
  const signOut = async () => {
    if (devices.length === 1 && !recovery_key_at && logins.length === 0)
      throw new Error(t("That would leave no way back to this player. Get a recovery key first."));
    const advice = isThis
      ? t("This browser becomes a new guest.")
      : recovery_key_at !== null && t("If it was lost or stolen, replace your recovery key too.");
    const question = isThis ? t("Sign out of this browser?") : t("Sign out {device}?", { device: name });
    if (!(await confirmed(question, t("Sign out"), !isThis && about, advice))) return;
    await connection.ask("sign_out", { device: id });
    if (isThis) connection.startAfresh();
  };
  const label = isThis ? t("Sign out this device") : t("Sign out {device}", { device: name });
  return h(
    "li",
    { "data-key": id },
    h("span", { class: "name" }, h("bdi", {}, name), h("small", { class: "note" }, about)),
    button(t("Sign out"), signOut, { class: "quiet", "aria-label": label }),
  );
}
