// Waiting for a quick race.

/** @import {Visit} from "../core/router.js" */
/** @import {Refusal} from "../../kit/connection.js" */
import { connection } from "../core/connection.js";
import { every, fill, h, sleep } from "../core/dom.js";
import { asDraw } from "../core/format.js";
import { toast } from "../core/notices.js";
import { preferences } from "../core/preferences.js";
import { go } from "../core/router.js";
import { allowChime } from "../core/sound.js";
import { attempt, button, hasName, lineForm, page, panel, problemPage, rename } from "../core/widgets.js";

/** @param {number} draw */
export function raceNow(draw) {
  allowChime();
  go(`/quick?draw=${draw}`);
}

/** @param {Visit} visit */
export async function quickScreen({ root, signal, query }) {
  const draw = asDraw(query.get("draw") ?? preferences.draw);
  const status = h("p", { role: "status" }, "Looking for rivals…");
  const bar = h("progress", { max: 1, value: 0, "aria-label": "Time until the race" });
  const naming = h("div");
  const terms = `Draw ${draw}, ranked. If nobody comes, you race computers near your own pace.`;
  const cancel = h("a", { class: "button", href: "/" }, "Cancel");
  fill(
    root,
    ...page(
      "Race now",
      panel("", status, bar, h("p", { class: "note" }, terms), naming, h("div", {}, cancel)),
    ),
  );

  let [isWaiting, isQueued, askedAt] = [true, false, performance.now()];
  const stop = (/** @type {string} */ message) => {
    isWaiting = false;
    if (!signal.aborted) fill(root, ...problemPage(message));
  };
  async function ask() {
    askedAt = performance.now();
    try {
      if (isWaiting) await connection.send("quick_match", { draw });
      isQueued = true;
    } catch (error) {
      const refusal = /** @type {Refusal} */ (error);
      if (!refusal.willPass) return stop(refusal.message);
      await sleep(refusal.waitMs);
      if (refusal.code !== "disconnected") await ask(); // else the next welcome asks
    }
  }

  connection.on(
    "waiting",
    ({ what, others }) => {
      const company = others ? `${others} ${others === 1 ? "other is" : "others are"} waiting too.` : "";
      if (what === "match") status.textContent = `Looking for rivals… ${company}`;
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
    const back = button("Wait here", () => go(`/quick?draw=${draw}`, { replace: true }), {
      class: "primary",
    });
    fill(
      root,
      ...page(
        "Waiting elsewhere",
        panel(
          "",
          h("p", {}, "You asked for a race in another tab or on another device."),
          h("div", {}, back),
        ),
      ),
    );
  };
  connection.on("removed", () => isQueued && moveAside(), signal);
  signal.addEventListener("abort", () => {
    const typed = naming.querySelector("input")?.value.trim();
    if (typed) attempt(() => rename(typed)); // the wait is too short to insist on Save
    if (isWaiting) connection.send("leave").catch(() => {});
    isWaiting = false;
  });

  await connection.ready();
  if (signal.aborted) return;
  connection.on("welcome", ask, signal);
  const waitMs = 1000 * ((connection.welcome?.limits.quick_wait_s ?? 0) + 1);
  every(100, signal, () => bar.setAttribute("value", String((performance.now() - askedAt) / waitMs)));
  const giveName = async (/** @type {string} */ name) => {
    await rename(name);
    fill(naming);
    toast(`You race as ${connection.player.name}.`);
  };
  if (!hasName())
    fill(naming, lineForm("Your name", "Save", giveName, { maxlength: 40, autocomplete: "nickname" }));
  await ask();
}
