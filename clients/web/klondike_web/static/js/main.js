import { connection } from "./core/connection.js";
import { byId, h } from "./core/dom.js";
import { draw } from "./core/draw.js";
import { showConnectionTrouble, toast } from "./core/notices.js";
import { footerLinks, languageChoice } from "./core/page.js";
import { applyPreferences, chosenLanguage, keepLanguageCookie, preferences } from "./core/preferences.js";
import { blockScreens, go, later, show, startRouter } from "./core/router.js";
import { toHostPath, toSitePath } from "./core/site.js";
import { currentToken } from "./core/tokens.js";
import { loadLanguage, sentences, t } from "./core/words.js";
import { watchInbox } from "./friends/unread.js";
import { nameThisDevice } from "./identity/device-name.js";
import { homeScreen } from "./screens/home.js";
import { listenForCalls } from "./tournaments/call.js";

function showStatus() {
  const trouble = {
    connecting: t("Connecting…"),
    online: "",
    slow: t("Waiting for the server…"),
    offline: t("Offline. Reconnecting…"),
  };
  document.body.dataset.connection = connection.status;
  showConnectionTrouble(trouble[connection.status]);
}

function showFooter() {
  draw(byId("footer"), languageChoice(), ...footerLinks());
}

/** @param {{announcement?: string | null, maintenance?: boolean}} site */
function showBanner({ announcement, maintenance }) {
  const lines = [
    announcement,
    maintenance && t("The server is about to restart, so no new game can start. Games in play go on."),
  ];
  draw(byId("banner"), ...lines.map((line) => line && h("p", {}, h("bdi", {}, line))));
}

const arrivedAt = new URL(location.href);
let isAtDoor = false;

/** @param {{message: string}} refusal */
async function waitAtDoor({ message }) {
  if (isAtDoor) return;
  isAtDoor = true;
  const { doorScreen, pathBeyondDoor } = await import("./identity/door.js");
  blockScreens((visit) => doorScreen(visit, message, arrivedAt));
  await connection.ready();
  isAtDoor = false;
  history.replaceState(null, "", toHostPath(pathBeyondDoor()));
  blockScreens("");
}

let spoken = "";

/** A hidden tab waits, since drawing a room anew would take the seat from the tab that is in use. */
async function followLanguage() {
  if (chosenLanguage() === spoken || (spoken && document.hidden)) return;
  const isChange = spoken !== "";
  spoken = chosenLanguage();
  if (preferences.language) keepLanguageCookie();
  await loadLanguage(spoken).catch(() => loadLanguage("en"));
  showFooter();
  if (!isChange) return;
  connection.open();
  show();
}

// Asked at once, or on a slow line it would wait behind the table's scripts. A failure is met again at hello.
currentToken().catch(() => {});
applyPreferences();
connection.on("status", showStatus);
connection.on("notice", ({ message }) => toast(t("From the server: {message}", { message })));
connection.on("welcome", ({ device }) => device?.name === null && nameThisDevice());
connection.on("signed_out", ({ message }) => toast(sentences(message, t("You are now a new guest."))));
connection.on("forgotten", () =>
  toast(
    t("This browser was signed out, or its player is gone. You are a new guest: see Profile to get back."),
  ),
);
connection.on("banned", ({ message }) => blockScreens(message));
connection.on("door", waitAtDoor);
connection.on("welcome", () => isAtDoor || blockScreens(""));
connection.on("welcome", showBanner);
connection.on("site_changed", showBanner);
connection.on("player_changed", showFooter);
connection.on("welcome", showFooter);
// A room's page would seat the new player, in the other's race.
connection.on("switched", () => {
  const isInRoom = toSitePath().startsWith("/r/");
  if (isInRoom && !byId("toast").textContent)
    toast(
      t("Another tab has switched to {name}. Your game waits for the player who left.", {
        name: connection.player.name,
      }),
    );
  go(isInRoom ? "/" : toSitePath() + location.search, { replace: true });
});
listenForCalls();
watchInbox();
await followLanguage();
connection.open();
addEventListener("preferences", followLanguage);
document.addEventListener("visibilitychange", followLanguage);

async function room() {
  // All at once, since each level of imports would cost a round trip.
  const listed = document.querySelector("meta[name=table-scripts]");
  listed?.remove();
  for (const path of listed?.getAttribute("content")?.split(" ") ?? []) {
    const href = new URL(path, import.meta.url).href;
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  }
  return (await import("./room/screen.js")).roomScreen;
}
// Whoever stirs is likely to play, so the table is fetched while they choose.
for (const sign of ["pointermove", "pointerdown", "keydown"])
  addEventListener(sign, () => room().catch(() => {}), { once: true });

startRouter({
  "": homeScreen,
  // The rest are loaded when they are opened, which keeps the first page small.
  r: later(room),
  quick: later(async () => (await import("./screens/quick.js")).quickScreen),
  beat: later(async () => (await import("./screens/beat.js")).beatScreen),
  help: later(async () => (await import("./screens/help.js")).helpScreen),
  learn: later(async () => (await import("./screens/learn.js")).learnScreen),
  daily: later(async () => (await import("./screens/daily.js")).dailyScreen),
  leaderboards: later(async () => (await import("./screens/leaderboards.js")).leaderboardsScreen),
  profile: later(async () => (await import("./screens/profile.js")).profileScreen),
  recover: later(async () => (await import("./identity/panels.js")).recoverScreen),
  signin: later(async () => (await import("./identity/sign-in.js")).signInScreen),
  replay: later(async () => (await import("./screens/replay.js")).replayScreen),
  par: later(async () => (await import("./screens/par.js")).parScreen),
  race: later(async () => (await import("./screens/race.js")).raceScreen),
  boards: later(async () => (await import("./screens/boards.js")).boardsScreen),
  clubs: later(async () => (await import("./clubs/list.js")).clubsScreen),
  join: later(async () => (await import("./clubs/list.js")).invitationScreen),
  club: later(async () => (await import("./clubs/screen.js")).clubScreen),
  schedule: later(async () => (await import("./tournaments/form.js")).scheduleScreen),
  t: later(async () => (await import("./tournaments/screen.js")).tournamentScreen),
  friends: later(async () => (await import("./friends/screen.js")).friendsScreen),
  c: later(async () => (await import("./friends/challenge.js")).challengeScreen),
  stats: later(async () => (await import("./screens/stats.js")).statsScreen),
  console: later(async () => (await import("./console/screen.js")).consoleScreen),
  // Whoever needs no invitation has no use for one.
  invite: ({ signal }) => connection.ready().then(() => signal.aborted || go("/", { replace: true })),
  moderation: later(async () => (await import("./moderation/screen.js")).moderationScreen),
});
