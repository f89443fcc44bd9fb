// A win: the cards leave their foundations, wheel about in four rings, and burst.

/** @import {Table} from "./table.js" */
import { wantsCalm } from "../core/preferences.js";
import { FOUNDATIONS } from "../game/piles.js";

const WHEEL_MS = 3000;
const FRAMES = 48;

/** Resolve when it is over, is stopped, or the player taps to skip it. @param {Table} table @param {AbortSignal} stop */
export async function celebrate(table, stop) {
  if (wantsCalm() || document.hidden || !table.state) return;
  const { clientWidth: width, clientHeight: height } = table.element;
  const { layout, state } = table;
  const reach = Math.min(width, height) / 2 - layout.width * 0.45;

  const flights = FOUNDATIONS.flatMap((pile, ring) =>
    state.piles[pile].map((piece, rank) => {
      const home = layout.slots[pile];
      const frames = Array.from({ length: FRAMES }, (_, frame) => {
        const time = frame / (FRAMES - 1);
        const angle = (rank / 13 + time * (ring % 2 ? -0.6 : 0.6)) * 2 * Math.PI;
        const radius =
          reach *
          (0.28 + ring * 0.23) *
          (1 + 0.05 * Math.sin(time * 18) + Math.max(time - 0.82, 0) ** 2 * 110);
        const x = (width - layout.width) / 2 + radius * Math.sin(angle) - home.x;
        const y = (height - layout.height) / 2 - radius * Math.cos(angle) - home.y;
        const transform = `translate(${x}px, ${y}px) rotate(${angle}rad) scale(${0.45 + ring * 0.1})`;
        return { transform, opacity: Math.min((1 - time) * 12, 1), offset: 0.14 + time * 0.86 };
      });
      const start = { transform: "translate(0, 0) rotate(0rad) scale(1)", offset: 0, easing: "ease-in-out" };
      return table.cards[piece].animate([start, ...frames], {
        duration: WHEEL_MS,
        delay: (12 - rank) * 25,
        fill: "forwards",
      });
    }),
  );
  const skipped = new Promise((resolve) => {
    table.element.addEventListener("pointerdown", resolve, { once: true });
    stop.addEventListener("abort", resolve);
  });
  await Promise.race([Promise.allSettled(flights.map((flight) => flight.finished)), skipped]);
  for (const flight of flights) flight.cancel();
}
