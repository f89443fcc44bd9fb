import { h } from "../core/dom.js";
import { preferences, remember } from "../core/preferences.js";
import { button, panel, select, toggle } from "../core/widgets.js";
import { t } from "../core/words.js";

export function appearance() {
  /** @type {[string, string][]} */
  const themes = [
    ["auto", t("As my device")],
    ["light", t("Light")],
    ["dark", t("Dark")],
  ];
  const names = {
    blue: t("Blue lattice"),
    red: t("Red stripes"),
    green: t("Green dots"),
    night: t("Night sky"),
  };
  const backs = Object.entries(names).map(([back, name]) =>
    button(h("span", { class: "back" }), () => remember({ back }), {
      class: "back-choice",
      "data-key": back,
      "data-back": back,
      "aria-label": name,
      "aria-pressed": String(back === preferences.back),
    }),
  );
  return panel(
    t("Look and sound"),
    select(t("Theme"), themes, preferences.theme, (theme) => remember({ theme })),
    h(
      "div",
      { class: "field", role: "group", "aria-label": t("Card backs") },
      h("span", {}, t("Card backs")),
      h("div", { class: "row" }, ...backs),
    ),
    toggle(t("Left-handed layout"), preferences.leftHanded, (leftHanded) => remember({ leftHanded })),
    toggle(t("Four-colour deck"), preferences.fourColour, (fourColour) => remember({ fourColour })),
    toggle(t("Reduce motion"), preferences.calm, (calm) => remember({ calm })),
    toggle(t("Play sounds"), preferences.sound, (sound) => remember({ sound })),
    toggle(t("Chime when a race starts in a hidden tab"), preferences.chime, (chime) => remember({ chime })),
    toggle(t("Offer hints in solo games"), preferences.hints, (hints) => remember({ hints })),
  );
}
