// The keyboard: a cursor that walks the piles, and real focus for screen readers to follow.

/** @import {Controls} from "./controls.js" */
import { COLUMNS, STOCK, WASTE } from "../game/piles.js";

/** @param {Controls} controls @param {Record<string, () => unknown>} shortcuts @param {AbortSignal} signal */
export function listenToKeyboard(controls, shortcuts, signal) {
  const { table } = controls;
  let pile = STOCK;
  /** How many cards above the cursor. */
  let depth = 0;
  let isInUse = false;

  function cursor() {
    const pieces = table.state?.piles[pile] ?? [];
    const liftable = COLUMNS.includes(pile) ? pieces.length - (table.state?.down[pile] ?? 0) : 1;
    depth = Math.max(Math.min(depth, liftable - 1), 0);
    return pile === STOCK ? undefined : pieces.at(-1 - depth);
  }

  function showCursor(takeFocus = isInUse && table.element.contains(document.activeElement)) {
    const current = table.cards[cursor() ?? -1] ?? table.slots[pile];
    for (const element of [...table.cards, ...table.slots]) {
      const isCurrent = element === current && element.ariaHidden !== "true";
      if (isCurrent || element.tabIndex === 0) element.tabIndex = isCurrent ? 0 : -1;
    }
    if (takeFocus) current.focus({ preventScroll: true });
  }

  /** @param {number} to */
  function walk(to) {
    [pile, depth] = [to, 0];
  }

  /** @param {number} by */
  function step(by) {
    const { order } = table.layout;
    walk(order[(order.indexOf(pile) + by + order.length) % order.length]);
  }

  /** @param {number} [target] */
  function play(target) {
    const piece = cursor();
    if (piece !== undefined) controls.move(piece, target);
    else if (pile === STOCK && target === undefined) controls.draw();
  }

  /** @type {Record<string, () => unknown>} */
  const onTable = {
    arrowleft: () => step(-1),
    arrowright: () => step(1),
    arrowup: () => depth++,
    arrowdown: () => depth--,
    enter: () => play(),
    " ": () => play(),
    d: () => {
      controls.draw();
      walk(WASTE);
    },
    w: () => walk(WASTE),
    ...Object.fromEntries(COLUMNS.map((column) => [column + 1, () => play(column)])),
  };

  table.onShow = showCursor;
  table.element.addEventListener("pointerdown", () => {
    isInUse = false;
  });
  document.addEventListener(
    "keydown",
    (event) => {
      const from = /** @type {Element} */ (event.target);
      const key = keyOf(event);
      const isAtTable = table.element.contains(from) || from.matches("body, .screen");
      const isForControl =
        from.closest("input, select, textarea, dialog") || (!isAtTable && isOwnKey(from, key));
      if (isForControl || !(key in shortcuts || (key in onTable && controls.game))) return;
      event.preventDefault();
      isInUse = true;
      (onTable[key] ?? shortcuts[key])();
      if (key in onTable) showCursor(true);
    },
    { signal },
  );
}

/** Enter and Space belong to whatever has the focus, and the arrows to what scrolls. @param {Element} control @param {string} key */
function isOwnKey(control, key) {
  return key.startsWith("arrow") ? !control.closest("a, button") : ["enter", " "].includes(key);
}

/** A Latin letter counts as typed. On other layouts, and for digits, the key's place does. @param {KeyboardEvent} event */
function keyOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  const byPlace = code.match(/^(?:Key|Digit)(.)$/)?.[1];
  const isLatin = /^[a-z]$/i.test(key);
  const typed = (isLatin ? key : (byPlace ?? key)).toLowerCase();
  if (ctrlKey || metaKey) return { z: shiftKey ? "r" : "u", y: "r" }[typed] ?? "";
  return altKey ? "" : typed;
}
