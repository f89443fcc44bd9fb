// Taking things out of the site: links, text and files.

import { lost } from "../../kit/connection.js";
import { connection } from "./connection.js";
import { h, saveFile } from "./dom.js";
import { toast } from "./notices.js";
import { nameOf } from "./people.js";
import { SITE_URL } from "./site.js";
import { button, closeButton, dialog, note, row } from "./widgets.js";
import { t } from "./words.js";

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain http there is no clipboard API, but the old command still works.
    const [field, focused] = [
      h("textarea", { class: "unseen", readonly: true }, text),
      document.activeElement,
    ];
    (document.querySelector("dialog[open]") ?? document.body).append(field); // all else is inert
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    if (!copied) throw new Error(t("This browser will not copy. Select the text instead."));
  }
  toast(t("Copied"));
}

/** @param {string} link */
export function localLinkNote(link) {
  return (
    /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(new URL(link).hostname) &&
    note(t("This link works only on this machine. For others on your network, start the server with --lan."))
  );
}

/** An address that works for other people too. @param {string} path */
export function shareable(path) {
  const isOwnMachine = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"].includes(location.hostname);
  return ((isOwnMachine && connection.welcome?.public_url) || SITE_URL) + path;
}

/** An address or a secret, to be read or selected. @param {string} text */
export function linkText(text) {
  return h("p", { class: "link", dir: "ltr", translate: "no" }, text);
}

export const MOST_BOARDS = 4;

/** A link to the leading games of one revealed deal, side by side. @param {(string | null | undefined)[]} games */
export function boardsLink(games, label = t("Replay the whole race")) {
  const leading = games.filter(Boolean).slice(0, MOST_BOARDS);
  return leading.length > 1 && h("a", { href: `/boards?games=${leading.join(",")}` }, label);
}

/** The token goes with it, since the table may be a private club's. @param {string} path under /api/v1, with its query */
export function csvButton(path) {
  const download = async () => {
    await connection.reach();
    const headers = {
      Authorization: `Bearer ${connection.token}`,
      "Accept-Language": document.documentElement.lang,
    };
    const response = await fetch(`${SITE_URL}/api/v1${path}`, { headers }).catch(() =>
      Promise.reject(lost()),
    );
    if (!response.ok) throw new Error((await response.json()).message);
    saveFile(
      response.headers.get("Content-Disposition")?.split('"')[1] ?? "table.csv",
      await response.blob(),
    );
  };
  return button(t("Download CSV"), download, { class: "quiet more" });
}

/** @param {string} [tournament] by default, the room that the page is in */
export function streamButton(tournament) {
  const show = async () => {
    const { stream } = await connection.ask("stream_link", { tournament });
    const { lang } = document.documentElement;
    const link = shareable(`/stream/${stream}${lang === "en" ? "" : `?lang=${lang}`}`);
    const makers = (await connection.ask("stream_links", { tournament })).players.map((player) => {
      const revoke = async () => {
        await connection.ask("revoke_stream", { tournament, player: player.id });
        shown.close();
        toast(t("That link no longer works."));
      };
      return h("li", {}, nameOf(player), button(t("Revoke"), revoke, { class: "quiet" }));
    });
    const shown = dialog(
      t("Standings for a stream"),
      h(
        "p",
        {},
        t(
          "Add this as a browser source. It shows only the standings, on a clear ground, and lets nobody join.",
        ),
      ),
      linkText(link),
      row(
        button(t("Copy"), () => copy(link), { class: "primary" }),
        closeButton(),
      ),
      h("details", {}, h("summary", {}, t("Who has a link")), h("ul", { class: "people" }, ...makers)),
    );
  };
  return button(t("For a stream"), show, { class: "quiet" });
}
