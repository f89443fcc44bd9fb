// Taking things out of the site: links, text and files.

import { connection } from "./connection.js";
import { h, saveFile } from "./dom.js";
import { toast } from "./notices.js";
import { SITE_URL } from "./site.js";
import { button, dialog } from "./widgets.js";

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain http there is no clipboard API, but the old command still works.
    const field = h("textarea", { class: "unseen", readonly: true }, text);
    (document.querySelector("dialog[open]") ?? document.body).append(field); // all else is inert
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (!copied) throw new Error("This browser will not copy. Select the text instead.");
  }
  toast("Copied");
}

/** An address that works for other people too. @param {string} path */
export function shareable(path) {
  const isOwnMachine = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"].includes(location.hostname);
  return ((isOwnMachine && connection.welcome?.public_url) || SITE_URL) + path;
}

export const MOST_BOARDS = 4;

/** A link to the leading games of one revealed deal, side by side. @param {(string | null | undefined)[]} games */
export function boardsLink(games, label = "Replay the whole race") {
  const leading = games.filter(Boolean).slice(0, MOST_BOARDS);
  return leading.length > 1 && h("a", { href: `/boards?games=${leading.join(",")}` }, label);
}

/** The token goes with it, since the table may be a private club's. @param {string} path under /api/v1, with its query */
export function csvButton(path) {
  const download = async () => {
    await connection.ready();
    const headers = { Authorization: `Bearer ${connection.token}` };
    const response = await fetch(`${SITE_URL}/api/v1${path}`, { headers });
    if (!response.ok) throw new Error((await response.json()).message);
    saveFile(
      response.headers.get("Content-Disposition")?.split('"')[1] ?? "table.csv",
      await response.blob(),
    );
  };
  return button("Download CSV", download, { class: "quiet more" });
}

/** @param {string} [tournament] by default, the room that the page is in */
export function streamButton(tournament) {
  return button(
    "For a stream",
    async () => {
      const link = shareable(`/stream/${(await connection.ask("stream_link", { tournament })).stream}`);
      const box = dialog(
        "Standings for a stream",
        h(
          "p",
          {},
          "Add this as a browser source. It shows only the standings, on a clear ground, and lets nobody join.",
        ),
        h("p", { class: "link" }, link),
        h(
          "div",
          { class: "row" },
          button("Copy", () => copy(link), { class: "primary" }),
          button("Close", () => box.close()),
        ),
      );
    },
    { class: "quiet" },
  );
}
