/* Run in the page by geometry.py: what can a player not read or reach? */

// biome-ignore lint/correctness/noUnusedVariables: Playwright calls it.
function faultsWith({ messages, mayScroll }) {
  const SMALLEST_RANK_PX = 12;
  const SMALLEST_CONTROL_PX = 24;
  const root = document.documentElement;
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) =>
      element.checkVisibility({ visibilityProperty: true }),
    );
  const boxOf = (element) => element.getBoundingClientRect();
  const isTopAt = (element, points) =>
    points.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));

  function isReadable(card) {
    const rank = boxOf(card.querySelector("b"));
    const box = boxOf(card);
    const points = [
      [rank.left + 1, rank.top + 2],
      [rank.right - 1, rank.top + rank.height * 0.87],
    ];
    if (!card.nextElementSibling) points.push([box.right - 6, box.bottom - 6]);
    return rank.height >= SMALLEST_RANK_PX && isTopAt(card, points);
  }

  function isWhole(element) {
    const { left, right, top, bottom } = boxOf(element);
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    return isTopAt(element, [
      [left + 2, y],
      [right - 2, y],
      [x, top + 2],
      [x, bottom - 2],
    ]);
  }

  const isUncut = (element) => element.scrollWidth <= element.clientWidth + 1 && isWhole(element);
  const isPressable = (control) => boxOf(control).height >= SMALLEST_CONTROL_PX && isUncut(control);
  const CHECKS = {
    ":is(.tableau, .reserves, .fanned-waste .waste) [data-card]": isReadable,
    ":is(.foundations, .waste) .card:last-child": isReadable,
    "#draw, #scrubber, .tool, .messages .button": isPressable,
    ".messages > :is(.notice, .outcome):not(:empty), h1, h1 small, #clock": isUncut,
    ".seen": isUncut,
    ".facts div > :not(.visually-hidden)": isUncut,
  };

  function passesAfterScrolling(element, check) {
    element.scrollIntoView({ block: "center" });
    if (!check(element)) element.scrollIntoView({ block: "start" });
    const passes = check(element);
    scrollTo(0, 0);
    return passes;
  }

  function faults() {
    // The panel of a win lies over piles that are empty.
    const isMoot = (element) => element.id === "draw" && document.querySelector(".outcome.won");
    const found = Object.entries(CHECKS).flatMap(([selector, check]) =>
      shown(selector)
        .filter((element) => !isMoot(element) && !check(element))
        .filter((element) => !mayScroll || !passesAfterScrolling(element, check))
        .map((element) => element.dataset.card ?? (element.id || element.textContent.trim())),
    );
    if (root.scrollWidth > innerWidth) found.push("scrolls sideways");
    if (root.scrollHeight > innerHeight && !mayScroll) found.push("scrolls");
    return found;
  }

  /** What is hidden there stays, since the page's scripts go on reading it: the clock, each second. */
  function say(html) {
    for (const old of document.querySelectorAll(".messages > :not([hidden], template)")) old.remove();
    document.querySelector(".messages").insertAdjacentHTML("afterbegin", html);
  }

  root.hidden = false;
  const cardWidth = () => boxOf(document.getElementById("draw")).width;
  const width = cardWidth();
  return Object.entries(messages).flatMap(([kind, html]) => {
    if (html !== null) say(html);
    // A button that confirms takes no tap until its animation is over.
    for (const animation of document.getAnimations()) animation.finish();
    const found = [...faults(), ...(cardWidth() === width ? [] : ["cards resized"])];
    return found.length ? [`${innerWidth}×${innerHeight}, ${kind}: ${found.join(", ")}`] : [];
  });
}
