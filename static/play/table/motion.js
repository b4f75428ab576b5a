/* Cards in motion. All of it is Web Animations, which a swap leaves running and a CSP allows. */

import { board, cardsIn, changesTable, isTableau, pileNamed, pileOf, topOf } from "./board.js";

const GLIDE = { duration: 220, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)", fill: "backwards" };
const SLIDE_MS = 150;
const SLIDE_STAGGER_MS = 20;
const SLOW_RATE = 0.55;
const ABOVE_THE_PILES = 10;
const HELD_ABOVE_ALL = 100;

let backsLandAt = 0;

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Large print comes with slower motion. */
export function paced(animation) {
  if (document.documentElement.matches(".large-print")) animation.playbackRate = SLOW_RATE;
  return animation;
}

function animate(element, keyframes, options = {}) {
  const timing = reducedMotion.matches ? { duration: 0 } : { ...GLIDE, ...options };
  return paced(element.animate(keyframes, timing));
}

/** Says that a "card", a "draw" or a "win" is being shown, for sound and vibration to go with it. */
export const feedback = (name) =>
  document.dispatchEvent(new CustomEvent("feedback", { detail: name }));

function stopAnimations(card) {
  for (const running of card.getAnimations()) running.cancel();
}

/** Where in the window an element belongs, whatever animation has it elsewhere. Null if not drawn. */
export function placeOf(element) {
  if (!element.offsetParent) return null;
  const place = { x: 0, y: -scrollY };
  for (let box = element; box; box = box.offsetParent) {
    place.x += box.offsetLeft;
    place.y += box.offsetTop - box.scrollTop;
  }
  return place;
}

export const at = ({ x, y }) => `${x}px ${y}px`;

const depthOf = (card) => cardsIn(pileOf(card)).indexOf(card);
const reserveSize = () => Number(pileNamed("r1").dataset.count);

/** Note where the cards are. Once they have moved, the result glides them and returns the notes. */
function snapshot() {
  const before = new Map(
    cardsIn(board).map((card) => {
      const place = placeOf(card);
      const seen = place ? card.getBoundingClientRect() : placeOf(pileOf(card));
      return [card.id, { card, pile: pileOf(card), depth: depthOf(card), place, seen }];
    }),
  );
  const reserveWas = reserveSize();
  return () => {
    const gone = new Map(before);
    const taken = reserveWas - reserveSize();
    const hasChangedPile = (card) =>
      before.has(card.id) && before.get(card.id).pile !== pileOf(card);
    if (cardsIn(board).some(hasChangedPile)) feedback("card");
    for (const card of cardsIn(board).filter(placeOf)) {
      const was = before.get(card.id);
      gone.delete(card.id);
      if (was) glide(card, was);
      else if (taken === 1 && isTableau(pileOf(card))) dealFromReserve(card);
      else turnUp(card);
    }
    for (const was of gone.values()) {
      if (!was.place || was.card.isConnected) continue;
      if (was.pile === pileNamed("w")) turnDown(was, "s");
      else if (taken === -1 && isTableau(was.pile)) turnDown(was, "r1");
    }
    return before;
  };
}

function rememberFocus() {
  const focused = document.activeElement;
  const pile = pileOf(focused);
  if (!board.contains(focused)) return () => {};
  return () => {
    // A card that changes pile may be a new element with the old id.
    const same = document.getElementById(focused.id);
    const heirs = [same, pile && topOf(pile), topOf(pileNamed("s"))];
    heirs
      .find((heir) => heir?.getClientRects().length && !heir.inert)
      .focus({ preventScroll: true });
  };
}

function beginRearranging() {
  const glideAll = snapshot();
  const restoreFocus = rememberFocus();
  return () => {
    const before = glideAll();
    restoreFocus();
    return before;
  };
}

/** Whenever cards change places, by hand or by a reply, they glide and the focus follows. */
export function rearrange(change) {
  const end = beginRearranging();
  change();
  end();
}

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (changesTable(ctx)) ctx.endRearranging = beginRearranging();
});
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  ctx.cardsBefore = ctx.endRearranging?.();
});

function glide(card, was) {
  const place = placeOf(card);
  const changedPile = was.pile !== pileOf(card);
  if (!changedPile && (!was.place || at(was.place) === at(place))) return;
  stopAnimations(card);
  const from = { x: was.seen.x - place.x, y: was.seen.y - place.y };
  const zIndex = changedPile ? ABOVE_THE_PILES + depthOf(card) : "auto";
  animate(card, { translate: [at(from), "0 0"], zIndex: [zIndex, zIndex] });
}

function dealFromReserve(card) {
  const place = placeOf(pileNamed("r1"));
  glide(card, { place, seen: place });
}

function turnDown(was, pile) {
  const back = slideBack(was.place, placeOf(pileNamed(pile)));
  back.slide.onfinish = back.remove;
}

/** A reply can be quicker than the backs that stand for its cards. They turn when those land. */
function turnUp(card) {
  const delay = pileOf(card) === pileNamed("w") ? Math.max(backsLandAt - performance.now(), 0) : 0;
  animate(card, { scale: ["0.05 1", "1 1"], opacity: [0, 1, 1, 1] }, { delay, duration: 130 });
}

export function slideBack(from, to, delay = 0, duration = SLIDE_MS) {
  const back = document.createElement("i");
  back.className = "card back loose";
  board.append(back);
  back.style.translate = at(to);
  const slide = animate(back, { translate: [at(from), at(to)] }, { delay, duration });
  return { slide, remove: () => back.remove() };
}

/** Slide backs from the stock to the waste. Call the result when their faces have arrived. */
export function drawBacks(count) {
  const waste = pileNamed("w");
  const [from, { x, y }] = [placeOf(pileNamed("s")), placeOf(waste)];
  const style = getComputedStyle(waste);
  const across = Number.parseFloat(style.gridTemplateColumns);
  const down = Number.parseFloat(style.gridTemplateRows);
  backsLandAt = performance.now() + SLIDE_MS;
  feedback("draw");
  const backs = Array.from({ length: count }, (_, index) =>
    slideBack(from, { x: x + index * across, y: y + index * down }, index * SLIDE_STAGGER_MS),
  );
  return () => {
    for (const back of backs) back.slide.finished.then(back.remove);
  };
}

/** Hold cards away from their places. Returns how to move them, and how to let them glide home. */
export function lift(cards) {
  const zIndex = [HELD_ABOVE_ALL, HELD_ABOVE_ALL];
  const start = placeOf(cards[0]);
  let latest;
  let offset = "0 0";
  let holds = [];
  return {
    moveBy(shift = latest) {
      latest = shift;
      // A reply may have moved their places since they were lifted.
      const place = placeOf(cards[0]) ?? start;
      offset = at({ x: start.x + shift.x - place.x, y: start.y + shift.y - place.y });
      // Replaced each time, since WebKit does not repaint a resting animation whose frames change.
      holds = cards.map((card) => {
        stopAnimations(card);
        return card.animate({ translate: [offset, offset], zIndex }, { fill: "forwards" });
      });
    },
    release() {
      for (const [index, hold] of holds.entries()) {
        // A card that has been played is already gliding to its new pile.
        if (hold.playState === "idle") continue;
        hold.cancel();
        animate(cards[index], { translate: [offset, "0 0"], zIndex });
      }
    },
  };
}

export function shake(cards) {
  const translate = ["0", "-5px", "5px", "-3px", "0"];
  for (const card of cards) animate(card, { translate }, { duration: 260, composite: "add" });
}
