// Telling an entrant, on whatever page, that a deal of theirs is about to open.

/** @import {Starting} from "protocol" */
import { connection } from "../core/connection.js";
import { byId, fill, h } from "../core/dom.js";
import { toSitePath } from "../core/site.js";
import { callBack } from "../core/sound.js";
import { button, countdown } from "../core/widgets.js";
import { rich, t } from "../core/words.js";

/** @type {Starting | null} */
let call = null;
let timer = 0;

export function listenForCalls() {
  connection.on("starting", (starting) => {
    call = starting;
    show();
    if (call) callBack(t("▶ Your tournament is starting!"));
  });
  addEventListener("screen", show);
}

function dismiss() {
  call = null;
  fill(byId("call"));
}

function show() {
  clearTimeout(timer);
  if (!call) return;
  if (toSitePath().toUpperCase().endsWith(`/${call.tournament}`)) return dismiss();
  const { tournament, deal, opens_at } = call;
  const [name, waitMs] = [h("bdi", {}, call.name), opens_at - connection.now()];
  if (waitMs > 0) timer = setTimeout(show, waitMs + 50);
  const words =
    waitMs > 0
      ? rich("Deal {deal} of {name} starts in {time}.", { deal, name, time: countdown(opens_at) })
      : rich("Deal {deal} of {name} has started.", { deal, name });
  fill(
    byId("call"),
    h("p", {}, ...words),
    h("a", { class: "button primary", href: `/t/${tournament}` }, t("Go there")),
    button("✕", dismiss, { class: "quiet", "aria-label": t("Close") }),
  );
}
