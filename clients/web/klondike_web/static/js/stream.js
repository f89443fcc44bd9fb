// Standings for a video stream. It has no identity and no socket, so it works in any frame.

/** @import {Stream, StreamRow} from "protocol" */
import { byId, fill, h, sleep } from "./core/dom.js";
import { face } from "./core/faces.js";
import { clock, countOf, progress, raceTime } from "./core/format.js";
import { SITE_URL, toSitePath } from "./core/site.js";
import { loadLanguage, plural, t } from "./core/words.js";

const POLL_MS = 1000;

const [root, timer] = [byId("stream"), h("span")];
/** When the race under way began. @type {number | null} */
let startedAt = null;
/** How far the server's clock is ahead of this page's. */
let lead = 0;

/** @param {StreamRow} row @param {StreamRow[]} rows */
function line(row, rows) {
  const [isRacing, id] = [row.status !== "waiting", row.face ?? ""];
  // Places go by the cards sent up, so that is the figure. The bar has those turned over too.
  const result = row.time_ms === null ? `${row.foundation}/52` : raceTime(row.time_ms);
  return h(
    "li",
    { class: row.status, style: `--done: ${isRacing ? progress(row) * 100 : 0}%` },
    (isRacing || Boolean(row.points)) && h("b", {}, row.place),
    face({ id, bot: row.bot }),
    h("bdi", {}, row.name),
    rows.some((other) => other !== row && other.name === row.name) &&
      h("small", { dir: "ltr", translate: "no" }, `#${id.slice(-4)}`),
    row.bot && h("small", {}, t("bot")),
    row.held && h("small", {}, t("awaiting review")),
    (row.status === "resigned" || row.status === "timed_out") && h("small", {}, t("out")),
    row.points !== null && h(isRacing ? "small" : "span", {}, countOf.shortPoints(row.points)),
    isRacing && h("span", {}, result),
  );
}

/** @param {Stream} stream */
function show({ name, state, phase, starts_at, rows, total }) {
  startedAt = phase === "racing" ? starts_at : null;
  timer.textContent = phase === "countdown" ? t("Get ready") : "";
  tick();
  // Only a tournament's name is cut short, and not the deal that it is at.
  fill(
    root,
    h("h1", {}, h("bdi", {}, name), state && h("small", {}, state), timer),
    h("ol", {}, ...rows.map((row) => line(row, rows))),
    total > rows.length && h("p", {}, plural("and {count} more", "and {count} more", total - rows.length)),
  );
}

function tick() {
  if (startedAt !== null) timer.textContent = clock(performance.now() + lead - startedAt);
}

const { lang } = document.documentElement;
await loadLanguage(lang).catch(() => {});
setInterval(tick, 250);
for (;;) {
  // A restart or a lost line leaves the last standings up: an error has no place on air.
  const response = await fetch(`${SITE_URL}/api/v1/streams/${toSitePath().split("/")[2]}`, {
    headers: { "Accept-Language": lang },
    signal: AbortSignal.timeout(5000),
  }).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) {
    lead = body.now - performance.now();
    show(body);
  } else if (body?.code === "not_found") fill(root, h("p", {}, body.message));
  await sleep(POLL_MS);
}
