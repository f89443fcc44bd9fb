import { connection } from "./core/connection.js";
import { byId, fill } from "./core/dom.js";
import { showConnectionTrouble, toast } from "./core/notices.js";
import { applyPreferences } from "./core/preferences.js";
import { blockScreens, go, later, startRouter } from "./core/router.js";
import { toSitePath } from "./core/site.js";
import { bugsLink } from "./core/widgets.js";
import { nameThisDevice } from "./identity/devices.js";
import { roomScreen } from "./room/screen.js";
import { helpScreen } from "./screens/help.js";
import { beatScreen, homeScreen } from "./screens/home.js";
import { quickScreen } from "./screens/quick.js";

const TROUBLE = {
  connecting: "Connecting…",
  online: "",
  slow: "Waiting for the server…",
  offline: "Offline. Reconnecting…",
};

applyPreferences();
connection.on("status", () => {
  document.body.dataset.connection = connection.status;
  showConnectionTrouble(TROUBLE[connection.status]);
});
connection.on("notice", ({ message }) => toast(`From the server: ${message}`));
connection.on("welcome", ({ device }) => device?.name === null && nameThisDevice());
connection.on("signed_out", ({ message }) => toast(`${message} You are now a new guest.`));
connection.on("forgotten", () =>
  toast("This browser was signed out, or its player is gone. You are a new guest: see Profile to get back."),
);
connection.on("banned", ({ message }) => blockScreens(message));
connection.on("welcome", () => blockScreens(""));
connection.on("welcome", () => fill(byId("footer"), bugsLink()));
// A room's page would seat the new player, in the other's race.
connection.on("switched", () => {
  const isInRoom = toSitePath().startsWith("/r/");
  if (isInRoom && !byId("toast").textContent)
    toast(`Another tab has switched to ${connection.player.name}. Your game waits for the player who left.`);
  go(isInRoom ? "/" : toSitePath() + location.search, { replace: true });
});
connection.open();

startRouter({
  "": homeScreen,
  r: roomScreen,
  quick: quickScreen,
  beat: beatScreen,
  help: helpScreen,
  // The rest are loaded when they are opened, which keeps the first page small.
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
  moderation: later(async () => (await import("./moderation/screen.js")).moderationScreen),
});
