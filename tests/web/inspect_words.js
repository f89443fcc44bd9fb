// Run in a page in the pseudo-language, which has no Latin letter but capitals. It lists what is wrong with its words.
// biome-ignore lint/correctness/noUnusedVariables: the test calls it
function wordFaults() {
  const NAMES = /Klondike Race|Chrome|Linux|Discord|Slack|[\w.]+\.com|\w*:?\/\S+|klondike export/g;
  const faults = [];
  for (const element of document.querySelectorAll("body *:not(noscript)")) {
    const own = [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data);
    const said = [
      ...own,
      ...["aria-label", "placeholder", "title", "alt"].map((name) => element.getAttribute(name)),
    ];
    const text = said.join(" ").replace(NAMES, "");
    if (/[a-z]{2}/.test(text) && !element.closest("[translate=no], .code bdi"))
      faults.push(`untranslated: ${text.trim()}`);
    // A player's name may be cut short, and a list may scroll.
    if (
      !own.join("").trim() ||
      !element.checkVisibility() ||
      getComputedStyle(element).clipPath === "inset(50%)" || // it is for screen readers alone
      element.closest(".unseen, .name, bdi, svg, option")
    )
      continue;
    const range = document.createRange();
    range.selectNodeContents(element);
    const box = range.getBoundingClientRect();
    for (let frame = element; frame; frame = frame.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(frame);
      if (overflowX === "auto" || overflowY === "auto") break;
      if (overflowX !== "hidden" && !frame.matches("html, button, .button, .panel, .badge")) continue;
      const edge = frame.getBoundingClientRect();
      const below = overflowY === "hidden" ? box.bottom - edge.bottom : 0;
      if (Math.max(edge.left - box.left, box.right - edge.right, below) > 1.5)
        faults.push(`cut off: ${element.textContent}`);
    }
  }
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth)
    faults.push("wider than the window");
  return [...new Set(faults)];
}
