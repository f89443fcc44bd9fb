// Where the site lies. A proxy may serve it under a sub-path, which only this file's own address tells.
// Everywhere else a path, such as `/daily`, counts from the site's root.

const root = new URL("../../../", import.meta.url);

/** The sub-path, such as `/cards`. Empty at the root of a host. */
export const SITE_PATH = root.pathname.slice(0, -1);
export const SITE_URL = root.origin + SITE_PATH;
export const SOCKET_URL = `${SITE_URL.replace(/^http/, "ws")}/ws`;

/** Turn a path of the site into the one that the browser must ask for. @param {string} path */
export function toHostPath(path) {
  return SITE_PATH + path;
}

/** The reverse of `toHostPath`; by default, of the page that is shown. */
export function toSitePath(hostPath = location.pathname) {
  return hostPath.slice(SITE_PATH.length) || "/";
}

/** What the operator has made of the site. @type {{name: string, icon: string, pages: Record<string, string>}} */
export const SITE = JSON.parse(document.documentElement.dataset.site ?? "");
