// The frame of a page.

/** @import {Child} from "./dom.js" */
import { connection } from "./connection.js";
import { h } from "./dom.js";
import { face } from "./faces.js";
import { chosenLanguage, remember } from "./preferences.js";
import { SITE, SITE_URL, toSitePath } from "./site.js";
import { panel, select } from "./widgets.js";
import { LANGUAGES, t, tIn } from "./words.js";

/** @param {string} title */
export function setTitle(title) {
  document.title = title ? `${title} · ${SITE.name}` : SITE.name;
}

/** @param {string} title @param {...Child} content */
export function page(title, ...content) {
  return plainPage(title, title !== "" && h("h1", {}, h("bdi", {}, title)), ...content);
}

/** A page whose content has its heading. @param {string} title @param {...Child} content */
export function plainPage(title, ...content) {
  setTitle(title);
  const pages = {
    // Translators: these five must fit side by side on a phone.
    "/daily": tIn("menu", "Daily"),
    "/leaderboards": tIn("menu", "Leaders"),
    "/clubs": tIn("menu", "Clubs"),
    "/friends": tIn("menu", "Friends"),
    "/profile": tIn("menu", "Profile"),
  };
  const links = Object.entries(pages).map(([href, label]) =>
    h(
      "a",
      { href, "aria-current": toSitePath() === href && "page" },
      href === "/profile" && connection.player.id && face(connection.player),
      h("span", {}, label),
      href === "/friends" && h("span", { class: "unread" }, connection.unread || ""),
    ),
  );
  const brand = h(
    "a",
    { class: "brand", href: "/", "aria-label": t("{site} home", { site: SITE.name }) },
    logo(),
    h("span", { translate: "no" }, SITE.name),
  );
  return [
    h("header", { class: "masthead" }, brand, h("nav", { "aria-label": t("Pages") }, ...links)),
    h("main", { class: "page" }, ...content),
  ];
}

export function logo() {
  return h("img", { src: SITE.icon, alt: "", width: 32, height: 32 });
}

/** @param {...Child} panels */
export function columns(...panels) {
  return h("div", { class: "columns" }, ...panels);
}

/** @param {string} message @param {...Child} more */
export function problemPage(message, ...more) {
  const home = h("a", { class: "button", href: "/" }, t("Home"));
  return page(
    t("That did not work"),
    panel("", h("p", {}, message), h("div", { class: "row" }, ...more, home)),
  );
}

/** The operator's own pages, and those of the player's rank. */
export function footerLinks() {
  return [
    ...Object.entries(SITE.pages).map(([name, title]) =>
      h("a", { href: `${SITE_URL}/pages/${name}` }, h("bdi", {}, title)),
    ),
    connection.welcome && h("a", { href: "/help" }, tIn("menu", "Help")), // it is beyond the door
    bugsLink(),
    connection.isModerator && h("a", { href: "/moderation" }, t("Moderation")),
    connection.rights.operator && h("a", { href: "/console" }, t("Console")),
  ];
}

export function bugsLink() {
  const href = connection.welcome?.bugs_url;
  return href && h("a", { href, target: "_blank", rel: "noreferrer" }, t("Report a bug"));
}

/** Each language under its own name. @returns {[string, string][]} */
export function languageNames() {
  return LANGUAGES.map((tag) => {
    const [first, ...rest] = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
    return [tag, first.toLocaleUpperCase(tag) + rest.join("")];
  });
}

export function languageChoice() {
  const choice = select(t("Language"), languageNames(), chosenLanguage(), (language) =>
    remember({ language }),
  );
  choice.querySelector("select")?.setAttribute("translate", "no");
  return choice;
}
