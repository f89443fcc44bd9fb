import { connection } from "../core/connection.js";
import { t } from "../core/words.js";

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
  const [browser, system] = [find(BROWSERS) ?? t("A browser"), find(SYSTEMS)];
  const name = system ? t("{browser} on {system}", { browser, system }) : browser;
  connection.send("name_device", { name }).catch(() => {}); // the next hello tries again
}
