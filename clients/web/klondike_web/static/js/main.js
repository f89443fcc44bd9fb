import { connection } from "./core/connection.js";
import { byId } from "./core/dom.js";
import { applyPreferences } from "./core/preferences.js";
import { startRouter } from "./core/router.js";
import { toast } from "./core/widgets.js";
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
  byId("connection").textContent = TROUBLE[connection.status];
});
connection.on("notice", ({ message }) => toast(`From the server: ${message}`));
connection.open();

startRouter({
  "": homeScreen,
  r: roomScreen,
  daily: dailyScreen,
  leaderboards: leaderboardsScreen,
  profile: profileScreen,
  replay: replayScreen,
  beat: beatScreen,
  help: helpScreen,
});
