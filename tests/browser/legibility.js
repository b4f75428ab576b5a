/* Run in any page by geometry.py: which words are too small, cut off, split or overlapped? */

// biome-ignore lint/correctness/noUnusedVariables: Playwright calls it.
function illegible() {
  const SMALLEST_TEXT_PX = 12;
  // No language of ours has a longer word. Links and codes may break anywhere.
  const WORDS = /(?<![\S])\p{L}\p{Ll}{1,19}(?=[\s.,:?!]|$)/gu;
  const root = document.documentElement;
  const scope = document.querySelector(":popover-open") ?? document.body;
  const found = new Set();
  const report = (fault, text) => found.add(`${fault}: ${text.trim().slice(0, 30)}`);

  function* outwardsFrom(element) {
    for (let each = element; each !== scope.parentElement; each = each.parentElement) yield each;
  }

  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(".table-header .logo span, textarea, option") &&
    [...outwardsFrom(element)].every((each) => getComputedStyle(each).clipPath === "none");

  function linesOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter(({ width }) => width > 1);
  }

  /** A line's box is taller than its letters. */
  const inkOf = ({ left, right, top, bottom, height }) => ({
    left,
    right,
    top: top + height * 0.2,
    bottom: bottom - height * 0.2,
  });

  function* texts() {
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const element = node.parentElement;
      if (!node.data.trim() || !isShown(element)) continue;
      const boxes = linesOf(node).map(inkOf);
      yield { element, node, boxes, text: node.data, style: getComputedStyle(element) };
    }
  }

  /** The names of the areas and the counts of the piles, which stylesheets write. */
  function* labels() {
    for (const element of scope.querySelectorAll(".area")) {
      const style = getComputedStyle(element, "::before");
      if (!isShown(element) || style.visibility === "hidden" || style.display === "none") continue;
      const area = element.getBoundingClientRect();
      const [x, y, width, height] = [style.left, style.top, style.width, style.height].map(parseFloat);
      const boxes = [inkOf(new DOMRect(area.x + x, area.y + y, width, height))];
      yield { element, boxes, text: element.dataset.label, style };
    }
    for (const element of scope.querySelectorAll("[data-count]")) {
      yield { element, boxes: [], text: "count", style: getComputedStyle(element, "::after") };
    }
  }

  /** By the screen, by whatever clips it, or by the edge of what it is written on. */
  function isCut({ element, boxes }) {
    const liesWithin = (frame, isUpright) =>
      boxes.every(
        (box) =>
          box.left >= frame.left - 1 &&
          box.right <= frame.right + 1 &&
          (!isUpright || (box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1)),
      );
    let mayScroll = false;
    for (const each of outwardsFrom(element)) {
      const { overflowX, overflowY, backgroundColor } = getComputedStyle(each);
      mayScroll ||= overflowY === "auto";
      const isFrame = overflowX !== "visible" || backgroundColor !== "rgba(0, 0, 0, 0)";
      if (isFrame && !liesWithin(each.getBoundingClientRect(), !mayScroll)) return true;
    }
    return !liesWithin({ left: 0, right: innerWidth }, false);
  }

  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

  /** What stays in view while a table scrolls lies over the rest by design. */
  const floats = ".toolbar, .talon, .messages, .seen-note, .outcome.won";
  const scrolls = root.scrollHeight > innerHeight;
  const layerOf = (element) => element.closest(scrolls ? floats : ".seen-note, .outcome.won");

  function reportOverlaps(fault, things) {
    const layered = things.map((thing) => ({ ...thing, layer: layerOf(thing.element) }));
    for (const [place, one] of layered.entries()) {
      for (const other of layered.slice(place + 1)) {
        if (one.layer === other.layer && one.boxes.some((a) => other.boxes.some((b) => meet(a, b))))
          report(fault, `${one.text.trim().slice(0, 14)} / ${other.text.trim()}`);
      }
    }
  }

  const written = [...texts(), ...labels()];
  // Cards lie over each other, and geometry.js sees that their ranks show.
  const isLoose = ({ element }) => !element.closest(".card, .pile, .tile");
  for (const { text, style } of written) {
    if (parseFloat(style.fontSize) < SMALLEST_TEXT_PX) report("small", text);
  }
  for (const each of written.filter(isLoose)) {
    if (isCut(each)) report("cut", each.text);
    if (each.boxes.length < 2 || each.element.closest("code")) continue;
    for (const { 0: word, index } of each.text.matchAll(WORDS)) {
      if (linesOf(each.node, index, index + word.length).length > 1) report("split", word);
    }
  }
  reportOverlaps("words overlap", written.filter(isLoose));

  const panels = [...scope.querySelectorAll(".seen, .messages > :is(.notice, .outcome:not(.won))")];
  for (const { element, boxes, text } of labels()) {
    const covers = (panel) => boxes.some((box) => meet(box, panel.getBoundingClientRect()));
    if (element.closest(".talon") && panels.some(covers)) report("covered", text);
  }

  const controls = [...scope.querySelectorAll(".button, .tool, .way, .pile, input, select, summary")]
    .filter(isShown)
    .map((element) => ({
      element,
      boxes: [element.getBoundingClientRect()],
      text: element.id || element.name || element.textContent.trim() || element.className,
    }));
  for (const control of controls) if (isCut(control)) report("cut", control.text);
  if (!document.querySelector(".shows-stock")) reportOverlaps("controls overlap", controls);
  if (root.scrollWidth > innerWidth) found.add("scrolls sideways");
  return [...found];
}
