// Run in a page that shows a table. It lists whatever is hidden, or is hit other than as painted.
// biome-ignore lint/correctness/noUnusedVariables: the test calls it
async function layoutFaults(boards) {
  const { Table } = await importModule("table/table.js");
  const { adopt, canLift, COLUMNS, WASTE } = await importModule("game/piles.js");
  const faults = [];
  const nameOf = (element) => element?.id || element?.className || element?.tagName;

  const wanted = ".hud dd, .hud a, button, .rivals li, .banner, #toast, #connection";
  const shown = [...document.querySelectorAll(`.arena :is(${wanted})`)].filter(
    (element) => element.checkVisibility() && (element.textContent || element.children.length),
  );
  const felt = document.querySelector(".felt");
  for (const element of shown) {
    const box = element.getBoundingClientRect();
    const frames = [document.documentElement, element.closest(".rivals, .news"), element.closest(".side")];
    for (const frame of frames.filter(Boolean)) {
      const edge =
        frame === document.documentElement
          ? new DOMRect(0, 0, innerWidth, innerHeight)
          : frame.getBoundingClientRect();
      const over = [
        edge.left - box.left,
        edge.top - box.top,
        box.right - edge.right,
        box.bottom - edge.bottom,
      ];
      if (Math.max(...over) > 1) faults.push(`"${element.textContent}" sticks out of ${nameOf(frame)}`);
    }
    for (const other of [felt, ...shown.slice(0, shown.indexOf(element))]) {
      const { left, top, right, bottom } = other.getBoundingClientRect();
      const across = Math.min(right, box.right) - Math.max(left, box.left);
      const along = Math.min(bottom, box.bottom) - Math.max(top, box.top);
      if (across > 1 && along > 1 && !other.contains(element))
        faults.push(`"${element.textContent}" overlaps ${nameOf(other)}`);
    }
  }

  // A second table in the same place can show positions that would take long to play to.
  const leaving = new AbortController();
  const table = new Table(leaving.signal);
  felt.append(table.element);
  const edge = table.element.getBoundingClientRect();
  for (const { fan, ...board } of boards) {
    const { state, faces } = adopt(board);
    table.fan = fan;
    table.reset(state, faces);
    for (const [pile, pieces] of state.piles.entries()) {
      for (const [index, piece] of pieces.entries()) {
        const isFanned = pile === WASTE && index >= pieces.length - fan;
        if (!(isFanned || (faces[piece] && canLift(state, pile, index)))) continue;
        const card = table.cards[piece].getBoundingClientRect();
        const text = table.cards[piece].querySelector(".index text").getBoundingClientRect();
        // The glyphs' middle, and their foot: a text box has spare room below its baseline.
        for (const share of [0.5, 0.76]) {
          const [x, y] = [text.left + text.width / 2, text.top + text.height * share];
          const hit = table.at({ x: x - edge.left, y: y - edge.top });
          if (document.elementFromPoint(x, y)?.closest(".card") !== table.cards[piece])
            faults.push(`the index of ${faces[piece]} is hidden`);
          else if (hit?.piece !== (isFanned ? pieces.at(-1) : piece))
            faults.push(`${faces[piece]} is painted where another card is hit`);
        }
        if (card.left < edge.left || card.right > edge.right || card.bottom > edge.bottom + 1)
          faults.push(
            `${faces[piece]} is off the table, in ${COLUMNS.includes(pile) ? "a column" : "a pile"}`,
          );
      }
    }
  }
  leaving.abort();
  table.element.remove();
  return [...new Set(faults)];
}
