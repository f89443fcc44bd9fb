// Mouse and finger: taps, and drags with forgiving drops.

/** @import {Controls} from "./controls.js" */
/** @import {Point} from "./layout.js" */
import { toast } from "../core/notices.js";
import { t } from "../core/words.js";
import { COLUMNS, canLift, FOUNDATIONS, locate, STOCK } from "../game/piles.js";

const DRAG_AFTER_PX = 6;
const DOUBLE_TAP_MS = 200;
const DOUBLE_CLICK_MS = 500; // what Windows and macOS allow

/** @param {Point} one @param {Point} other */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** The piles that a card from this one might be aimed at. @param {number} pile */
const others = (pile) => [
  ...COLUMNS.filter((each) => each !== pile),
  ...(FOUNDATIONS.includes(pile) ? [] : FOUNDATIONS),
];

/** @param {Controls} controls */
export function listenToPointer(controls) {
  const { table } = controls;
  /** @type {{pointer: number, from: Point, piece: number, pile: number, homes: Point[]} | null} */
  let grip = null;
  let [lastDrawAt, tapsInRun] = [-Infinity, 0];
  let lastTap = { x: 0, y: 0, time: -Infinity, piece: -1 };

  /** @param {PointerEvent} event */
  function pointOf(event) {
    const box = table.element.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  /** @param {Point} home @param {Point} from @param {Point} to */
  const carried = (home, from, to) => ({ x: home.x + to.x - from.x, y: home.y + to.y - from.y });

  function letGo() {
    for (const piece of table.held) table.cards[piece].classList.remove("held");
    [grip, table.held] = [null, []];
    table.mark("target", []);
    if (table.state) table.show(table.state, table.faces);
  }

  table.element.addEventListener("pointerdown", (event) => {
    const [from, state] = [pointOf(event), table.state];
    const hit = table.at(from);
    if (event.button !== 0 || !hit || !state || !controls.game) return;
    if (hit.pile === STOCK) {
      // With few passes, a double click would bury a card. A longer run of taps is meant.
      const quick = event.pointerType === "touch" ? DOUBLE_TAP_MS : DOUBLE_CLICK_MS;
      tapsInRun = event.timeStamp - lastDrawAt < quick ? tapsInRun + 1 : 1;
      lastDrawAt = event.timeStamp;
      if (state.passesLeft !== null && tapsInRun === 2)
        return toast(t("Passes are limited, so a double click draws once."));
      return controls.draw();
    }
    if (grip || hit.piece === undefined) return;
    const { pile, index } = locate(state, hit.piece);
    if (!canLift(state, pile, index)) return;
    const homes = table
      .runFrom(hit.piece)
      .map((_, above) => table.layout.place(state, pile, index + above, table.fan));
    grip = { pointer: event.pointerId, from, piece: hit.piece, pile, homes };
    table.element.setPointerCapture(event.pointerId);
  });

  table.element.addEventListener("pointermove", (event) => {
    if (grip?.pointer !== event.pointerId) return;
    const to = pointOf(event);
    if (table.held.length === 0) {
      if (distance(to, grip.from) < DRAG_AFTER_PX) return;
      table.held = table.runFrom(grip.piece).slice(0, grip.homes.length);
    }
    for (const [above, piece] of table.held.entries()) {
      const card = table.cards[piece];
      card.classList.add("held");
      card.style.zIndex = String(300 + above);
      table.put(card, carried(grip.homes[above], grip.from, to));
    }
    const landing = table.layout.landing(
      carried(grip.homes[0], grip.from, to),
      controls.targets(grip.piece),
      grip.pile,
    );
    table.mark("target", landing === undefined ? [] : [table.topOf(landing)]);
  });

  table.element.addEventListener("pointerup", (event) => {
    if (grip?.pointer !== event.pointerId) return;
    const [{ piece, pile, homes, from }, to] = [grip, pointOf(event)];
    // A finger slides a little in a hurried tap.
    const isTap = distance(to, from) < DRAG_AFTER_PX * 2;
    const corner = carried(homes[0], from, to);
    const landing = table.layout.landing(corner, controls.targets(piece), pile);
    // A drop on a pile that will not take the card is passed on too, so that the player is told why.
    const aim = isTap ? undefined : (landing ?? table.layout.landing(corner, others(pile), pile));
    letGo();
    if (aim !== undefined) controls.move(piece, aim);
    if (isTap) tap(piece, to, event.timeStamp);
  });

  /** The first click of a double click has moved a card. The second moves the next only if that goes up, and
   * if it came too late to be the same gesture. @param {number} piece @param {Point} point @param {number} time */
  function tap(piece, point, time) {
    const gap = distance(point, lastTap) < DRAG_AFTER_PX * 2 ? time - lastTap.time : Infinity;
    const [isSamePiece, isMeant] = [piece === lastTap.piece, gap >= DOUBLE_TAP_MS && controls.goesUp(piece)];
    lastTap = { ...point, time, piece };
    if (gap >= DOUBLE_CLICK_MS || (isMeant && !isSamePiece)) return controls.move(piece);
    lastTap.time = -Infinity; // a third click is meant
    if (!isSamePiece && controls.targets(piece).length > 0)
      toast(t("A double click moves one card. Click again for the next."));
  }

  // Left alone, a quick drag counts as a fling, and the browser spends the next tap on stopping it.
  table.element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  table.element.addEventListener("pointercancel", (event) => grip?.pointer === event.pointerId && letGo());

  // A screen reader presses an element without any pointer.
  table.element.addEventListener("click", (event) => {
    const element = event.target instanceof Element && event.target.closest("[data-pile]");
    if (event.detail !== 0 || !(element instanceof HTMLDivElement)) return;
    if (element.dataset.pile === String(STOCK)) controls.draw();
    else controls.move(table.cards.indexOf(element));
  });
}
