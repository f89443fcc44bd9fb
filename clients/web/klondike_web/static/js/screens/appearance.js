import { preferences, remember } from "../core/preferences.js";
import { panel, select, toggle } from "../core/widgets.js";

export function appearance() {
  return panel(
    "Look and sound",
    select(
      "Theme",
      [
        ["auto", "As my device"],
        ["light", "Light"],
        ["dark", "Dark"],
      ],
      preferences.theme,
      (theme) => remember({ theme }),
    ),
    toggle("Four-colour deck", preferences.fourColour, (fourColour) => remember({ fourColour })),
    toggle("Reduce motion", preferences.calm, (calm) => remember({ calm })),
    toggle("Quiet sounds", preferences.sound, (sound) => remember({ sound })),
    toggle("Chime when a race starts in a hidden tab", preferences.chime, (chime) => remember({ chime })),
    toggle("Offer hints in solo games", preferences.hints, (hints) => remember({ hints })),
  );
}
