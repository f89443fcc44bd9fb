// Standings for a video stream. It has no identity and no socket, so it works in any frame.

/** @import {Stream, StreamRow} from "protocol" */
import { byId, fill, h, sleep } from "./core/dom.js";
import { clock, progress, raceTime } from "./core/format.js";
import { SITE_URL, toSitePath } from "./core/site.js";

const POLL_MS = 1000;

const [root, timer] = [byId("stream"), h("span")];
/** When the race under way began. @type {number | null} */
let startedAt = null;
/** How far the server's clock is ahead of this page's. */
let lead = 0;

/** @param {StreamRow} row */
function line(row) {
  const isRacing = row.status !== "waiting";
  // Places go by the cards sent up, so that is the figure. The bar has those turned over too.
  const result = row.time_ms === null ? `${row.foundation}/52` : raceTime(row.time_ms);
  const item = h(
    "li",
    { class: row.status },
    (isRacing || Boolean(row.points)) && h("b", {}, row.place),
    h("bdi", {}, row.name),
    row.bot && h("small", {}, "bot"),
    (row.status === "resigned" || row.status === "timed_out") && h("small", {}, "out"),
    row.points !== null && h(isRacing ? "small" : "span", {}, `${row.points} pt`),
    isRacing && h("span", {}, result),
  );
  item.style.setProperty("--done", `${isRacing ? progress(row) * 100 : 0}%`);
  return item;
}

/** @param {Stream} stream */
function show({ name, state, phase, starts_at, rows, total }) {
  startedAt = phase === "racing" ? starts_at : null;
  timer.textContent = phase === "countdown" ? "Get ready" : "";
  tick();
  // Only a tournament's name is cut short, and not the deal that it is at.
  fill(
    root,
    h("h1", {}, h("bdi", {}, name), state && h("small", {}, state), timer),
    h("ol", {}, ...rows.map(line)),
    total > rows.length && h("p", {}, `and ${total - rows.length} more`),
  );
}

function tick() {
  if (startedAt !== null) timer.textContent = clock(performance.now() + lead - startedAt);
}

setInterval(tick, 250);
for (;;) {
  // A restart or a lost line leaves the last standings up: an error has no place on air.
  const response = await fetch(`${SITE_URL}/api/v1/streams/${toSitePath().split("/")[2]}`, {
    signal: AbortSignal.timeout(5000),
  }).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) {
    lead = body.now - performance.now();
    show(body);
  } else if (body?.code === "not_found") fill(root, h("p", {}, body.message));
  await sleep(POLL_MS);
}
