// Waiting for a quick race.

/** @import {Visit} from "../core/router.js" */
/** @import {Refusal} from "../../kit/connection.js" */
import { connection } from "../core/connection.js";
import { every, fill, h, sleep } from "../core/dom.js";
import { face } from "../core/faces.js";
import { asDraw } from "../core/format.js";
import { inPlainWords, toast } from "../core/notices.js";
import { page, plainPage, problemPage } from "../core/page.js";
import { hasName, rename } from "../core/people.js";
import { preferences } from "../core/preferences.js";
import { go } from "../core/router.js";
import { attempt, button, lineForm, panel, row } from "../core/widgets.js";
import { plural, sentences, t } from "../core/words.js";
import { moment } from "../room/outcome.js";

/** @param {Visit} visit */
export async function quickScreen({ root, signal, query }) {
  const draw = asDraw(query.get("draw") ?? preferences.draw);
  const status = h("p", { class: "margin", role: "status" }, t("Looking for rivals…"));
  const bar = h("progress", { max: 1, value: 0, "aria-label": t("Time until the race") });
  const [naming, seats] = [h("div"), h("div", { class: "waiting-seats", "aria-hidden": "true" })];
  const terms = t("Draw {draw}, ranked. If nobody comes, you race computers near your own pace.", { draw });
  const cancel = h("a", { class: "button", href: "/" }, t("Cancel"));
  fill(
    root,
    ...plainPage(
      t("Race now"),
      moment(t("Race now"), seats, status, bar, h("p", {}, terms), naming, row(cancel)),
    ),
  );
  import("../room/screen.js").catch(() => {}); // so that the table is here before the race is

  let [isWaiting, isQueued, askedAt] = [true, false, performance.now()];
  async function ask() {
    askedAt = performance.now();
    try {
      if (isWaiting) await connection.send("quick_match", { draw });
      isQueued = true;
    } catch (error) {
      const refusal = /** @type {Refusal} */ (error);
      if (!refusal.willPass) {
        isWaiting = false;
        return signal.aborted || fill(root, ...problemPage(inPlainWords(refusal)));
      }
      await sleep(refusal.waitMs);
      if (refusal.code !== "disconnected") await ask(); // else the next welcome asks
    }
  }

  connection.on(
    "waiting",
    ({ what, others }) => {
      const company =
        others > 0 && plural("{count} other is waiting too.", "{count} others are waiting too.", others);
      if (what === "match") status.textContent = sentences(t("Looking for rivals…"), company);
    },
    signal,
  );
  connection.on(
    "room",
    ({ room }) => {
      if (!room.quick || !isQueued) return; // else it is from the race that was just left
      isWaiting = false;
      go(`/r/${room.code}?quick`, { replace: true });
    },
    signal,
  );
  const moveAside = () => {
    isWaiting = false;
    const back = button(t("Wait here"), () => go(`/quick?draw=${draw}`, { replace: true }), {
      class: "primary",
    });
    const why = h("p", {}, t("You asked for a race in another tab or on another device."));
    fill(root, ...page(t("Waiting elsewhere"), panel("", why, row(back))));
  };
  connection.on("removed", () => isQueued && moveAside(), signal);
  signal.addEventListener("abort", () => {
    const typed = naming.querySelector("input")?.value.trim();
    if (isWaiting) connection.send("leave").catch(() => {});
    else if (typed) attempt(() => rename(typed)); // the wait is too short to insist on Save
    isWaiting = false;
  });

  await connection.ready();
  if (signal.aborted) return;
  fill(seats, face(connection.player), ...[1, 2, 3].map(() => h("span", { class: "back" })));
  connection.on("welcome", ask, signal);
  const waitMs = 1000 * ((connection.welcome?.limits.quick_wait_s ?? 0) + 1);
  every(100, signal, () => bar.setAttribute("value", String((performance.now() - askedAt) / waitMs)));
  const giveName = async (/** @type {string} */ name) => {
    await rename(name);
    fill(naming);
    toast(t("You race as {name}.", { name: connection.player.name }));
  };
  if (!(hasName() || connection.silence))
    fill(naming, lineForm(t("Your name"), t("Save"), giveName, { maxlength: 40, autocomplete: "nickname" }));
  await ask();
}
