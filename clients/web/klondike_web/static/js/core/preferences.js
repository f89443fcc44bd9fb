// What this browser remembers. Where storage is blocked, it lasts until the page closes.

import { SITE_PATH } from "./site.js";
import { LANGUAGES } from "./words.js";

const DEFAULTS = {
  /** Null until the cookie has been asked. */
  token: /** @type {string | null} */ (null),
  /** The tokens of players that this browser has left. */
  others: /** @type {string[]} */ ([]),
  /** The ids of those who have been offered a recovery key. */
  offered: /** @type {string[]} */ ([]),
  draw: /** @type {1 | 3} */ (1),
  hints: true,
  passes: /** @type {number | null} */ (null),
  scoring: /** @type {"standard" | "vegas"} */ ("standard"),
  difficulty: /** @type {"easy" | "medium" | "hard" | null} */ (null),
  /** Null leaves it to the browser. */
  language: /** @type {string | null} */ (null),
  /** Whether the guided game is still to be offered. */
  isNew: true,
  theme: "auto",
  back: "blue",
  leftHanded: false,
  fourColour: false,
  calm: false,
  sound: false,
  chime: true,
};
// Storage belongs to the origin, and two servers under one must not share a token.
const KEY = `klondike${SITE_PATH}`;

const LANGUAGE_AT_LOAD = document.documentElement.lang;
const YEAR_S = 365 * 86_400;

const DARK = matchMedia("(prefers-color-scheme: dark)");
DARK.addEventListener("change", applyPreferences);

/** @returns {Partial<typeof DEFAULTS>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

export const preferences = { ...DEFAULTS, ...stored() };

/** Take up what other tabs have stored. */
export function reloadPreferences() {
  Object.assign(preferences, stored());
  applyPreferences();
}

/** @param {Partial<typeof DEFAULTS>} changes */
export function remember(changes) {
  Object.assign(preferences, changes);
  try {
    // Merged into what is stored, not what this tab loaded, which another tab may have changed.
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {}
  applyPreferences();
}

export function chosenLanguage() {
  return LANGUAGES.find((tag) => tag === preferences.language) ?? LANGUAGE_AT_LOAD;
}

/** The server writes a page's first words before any script runs, so it needs a copy of the choice. */
export function keepLanguageCookie() {
  // biome-ignore lint/suspicious/noDocumentCookie: the newer way needs https
  document.cookie = `klondike_language=${chosenLanguage()}; path=${SITE_PATH}/; max-age=${YEAR_S}; samesite=lax`;
}

export function wantsCalm() {
  return preferences.calm || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function applyPreferences() {
  const page = document.documentElement;
  page.dataset.theme = preferences.theme === "auto" ? (DARK.matches ? "dark" : "light") : preferences.theme;
  page.classList.toggle("four-colour", preferences.fourColour);
  page.classList.toggle("calm", wantsCalm());
  page.dataset.back = preferences.back;
  dispatchEvent(new Event("preferences"));
}
