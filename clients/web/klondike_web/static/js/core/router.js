import { Abandoned, connection } from "./connection.js";
import { byId, fill, h } from "./dom.js";
import { inPlainWords } from "./notices.js";
import { problemPage } from "./page.js";
import { toHostPath, toSitePath } from "./site.js";
import { t } from "./words.js";

/**
 * @typedef {{root: HTMLElement, signal: AbortSignal, part: string, query: URLSearchParams}} Visit
 *   One visit to a screen. Its signal fires when the player leaves.
 */

const AFTER_A_LINK = /([.,;:!)\]']|%22|%3E|%E3%80%82)+$/i;

/** @type {Record<string, (visit: Visit) => unknown>} */
let screens = {};
let leaving = new AbortController();
/** @type {string | ((visit: Visit) => unknown)} */
let obstacle = "";
let root = h("div");

/** @param {typeof screens} routes screens by the first part of their path */
export function startRouter(routes) {
  screens = routes;
  // Their relative addresses would otherwise be read anew against each page that is visited.
  for (const link of document.querySelectorAll("link[rel$=icon], link[rel=manifest]"))
    if (link instanceof HTMLLinkElement) link.setAttribute("href", link.href);
  // What a sentence puts after a link is no part of it.
  if (!toSitePath().startsWith("/signin/"))
    history.replaceState(null, "", location.href.replace(AFTER_A_LINK, ""));
  addEventListener("popstate", () => show());
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='/']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(toSitePath(link.getAttribute("href") ?? ""), { inPlace: Boolean(link.closest(".tabs")) });
  });
  show();
}

/** A screen whose code is fetched when it is opened. @param {() => Promise<(visit: Visit) => unknown>} load */
export function later(load) {
  return async (/** @type {Visit} */ visit) => {
    const screen = await load().catch(() => {
      connection.on("welcome", () => location.reload(), visit.signal); // a browser may never fetch it again
      throw new Error(t("This page could not be fetched. Check your connection, and reload."));
    });
    if (!visit.signal.aborted) await screen(visit);
  };
}

/**
 * @param {string} path
 * @param {{replace?: boolean, inPlace?: boolean}} options `inPlace` draws over the screen, which keeps the focus
 */
export function go(path, { replace = false, inPlace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", toHostPath(path));
  show(inPlace);
}

/** Show a problem, or a screen, in place of every other until this is called with none. @param {typeof obstacle} message */
export function blockScreens(message) {
  if (message === obstacle) return;
  obstacle = message;
  show();
}

export async function show(inPlace = false) {
  connection.leaveScreen();
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [, name = "", part = ""] = toSitePath().split("/");
  if (!inPlace) {
    root = h("div", { class: "screen", tabindex: -1 });
    fill(byId("app"), root);
    root.focus();
    scrollTo(0, 0);
  }
  dispatchEvent(new Event("screen"));
  try {
    if (obstacle && typeof obstacle === "string") throw new Error(obstacle);
    if (!Object.hasOwn(screens, name)) throw new Error(t("There is nothing at this address."));
    await (typeof obstacle === "function" ? obstacle : screens[name])({
      root,
      signal,
      part: decodeURIComponent(part),
      query: new URLSearchParams(location.search),
    });
  } catch (error) {
    if (!(signal.aborted || error instanceof Abandoned)) fill(root, ...problemPage(inPlainWords(error)));
  }
}
