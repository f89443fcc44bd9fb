// What a visitor sees whom the site does not take as a new guest.

/** @import {Visit} from "../core/router.js" */
import { callServer } from "../core/calls.js";
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { draw } from "../core/draw.js";
import { inPlainWords } from "../core/notices.js";
import { logo, setTitle } from "../core/page.js";
import { go } from "../core/router.js";
import { SITE, SITE_URL, toSitePath } from "../core/site.js";
import { button, lineForm, note, panel, row } from "../core/widgets.js";
import { t } from "../core/words.js";

const WANTED = "klondike-wanted";
const WAYS_IN = /^\/(invite|signin|recover)\b/;

/** @param {Visit} visit @param {string} why @param {URL} arrivedAt the address that the page was opened with */
export async function doorScreen({ root, part, signal }, why, arrivedAt) {
  const [, kind] = toSitePath().split("/");
  /** @type {{id: string, name: string}[]} */
  let providers = [];

  function show() {
    setTitle("");
    const code = lineForm(t("An invitation link or code"), t("Open"), openInvitation);
    const invited = [
      h("p", {}, t("What should we call you?")),
      lineForm(t("Your name"), t("Join"), (name) => knock({ invite: part, name }), { maxlength: 40 }),
      connection.doorProblem && code,
    ];
    const stranger = [h("p", {}, why), code];
    const signIn = providers.map(({ id, name }) =>
      button(t("Sign in with {provider}", { provider: name }), () => begin(id)),
    );
    const back = panel(
      t("Played here before?"),
      note(t("Give your recovery key, or a code from the profile on your other device.")),
      lineForm(t("A recovery key or a code"), t("Continue"), (secret) => knock(secretIn(secret)), {
        value: arrivedAt.hash.slice(1) || undefined,
      }),
    );
    draw(
      root,
      h(
        "main",
        { class: "page door" },
        h("h1", {}, logo(), h("bdi", { translate: "no" }, SITE.name)),
        panel("", ...(kind === "invite" ? invited : stranger), signIn.length > 0 && row(...signIn)),
        h("p", { class: "failed", role: "alert" }, connection.doorProblem),
        back,
      ),
    );
  }

  /** @param {Parameters<typeof connection.knock>[0]} entry */
  function knock(entry) {
    connection.knock(entry);
    return false; // what was typed stays, in case it is refused
  }

  connection.on("door", show, signal);
  show();
  providers = await listProviders();
  const query = arrivedAt.searchParams;
  if (kind === "signin" && query.has("state")) {
    const fields = Object.fromEntries(
      ["state", "code", "error"].map((name) => [name, query.get(name) ?? ""]),
    );
    query.delete("state");
    await callServer(`/signin/${encodeURIComponent(part)}/finish`, fields).then(
      ({ link_code }) => knock({ link_code }),
      (error) => {
        connection.doorProblem = inPlainWords(error);
      },
    );
  }
  if (!signal.aborted) show();
}

/** Where to go once the door has opened. */
export function pathBeyondDoor() {
  rememberWanted();
  const wanted = sessionStorage.getItem(WANTED) ?? "/";
  sessionStorage.removeItem(WANTED);
  return wanted;
}

function rememberWanted() {
  if (!WAYS_IN.test(toSitePath())) sessionStorage.setItem(WANTED, toSitePath() + location.search);
}

/** @param {string} text */
function openInvitation(text) {
  rememberWanted();
  go(`/invite/${encodeURIComponent(text.split(/[?#]/)[0].split("/").findLast(Boolean) ?? "")}`);
}

/** A link code is short, and a recovery key is long. @param {string} text */
function secretIn(text) {
  const secret = text.split("#").at(-1) ?? "";
  return secret.replace(/[\s-]/g, "").length > 12 ? { recovery_key: secret } : { link_code: secret };
}

/** @param {string} provider */
async function begin(provider) {
  rememberWanted();
  location.assign((await callServer(`/signin/${encodeURIComponent(provider)}/begin`, {})).url);
}

async function listProviders() {
  const response = await fetch(`${SITE_URL}/providers.json`).catch(() => null);
  return response?.ok ? (await response.json()).providers : [];
}
