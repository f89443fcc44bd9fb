import { connection } from "./core/connection.js";
import { byId } from "./core/dom.js";
import { showConnectionTrouble, toast } from "./core/notices.js";
import { applyPreferences } from "./core/preferences.js";
import { blockScreens, go, startRouter } from "./core/router.js";
import { toSitePath } from "./core/site.js";
import { nameThisDevice } from "./identity/devices.js";
import { recoverScreen } from "./identity/panels.js";
import { signInScreen } from "./identity/sign-in.js";
import { roomScreen } from "./room/screen.js";
import { dailyScreen } from "./screens/daily.js";
import { helpScreen } from "./screens/help.js";
import { beatScreen, homeScreen } from "./screens/home.js";
import { leaderboardsScreen } from "./screens/leaderboards.js";
import { profileScreen } from "./screens/profile.js";
import { replayScreen } from "./screens/replay.js";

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
  daily: dailyScreen,
  leaderboards: leaderboardsScreen,
  profile: profileScreen,
  recover: recoverScreen,
  signin: signInScreen,
  replay: replayScreen,
  beat: beatScreen,
  help: helpScreen,
  moderation: async (visit) => (await import("./moderation/screen.js")).moderationScreen(visit),
});
