/* Mouse and finger: a press becomes a tap, a hold or a drag. */

import {
  board,
  isFoundation,
  isTableau,
  landingOf,
  movableRunHolding,
  pileOf,
  piles,
  runFrom,
} from "./board.js";
import { drop, letGo, press as request, showTargets, tap } from "./hand.js";
import { lift } from "./motion.js";

const DRAG_FROM_PX = 7;
const HOLD_MS = 550;
// How much of a card must be over a pile for it to be dropped there.
const LEAST_OVERLAP = 0.22;
// A press's own click comes this soon after its release, and this near it.
const CLICK_MS = 500;
const CLICK_PX = 32;

/** The latest press. Its card is kept, since a reply may change what lies under the pointer. */
let press = null;

board.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary || event.button !== 0) return;
  abandonPress();
  press = {
    pointerId: event.pointerId,
    x: event.clientX,
    y: event.clientY,
    time: event.timeStamp,
    target: event.target,
    timer: setTimeout(hold, HOLD_MS),
    card: event.target.closest("[data-card]"),
    pile: pileOf(event.target),
    isDown: true,
    drag: null,
    release: null,
  };
});

/** Whoever has a use for a hold cancels its event, and then no tap follows. */
function hold() {
  press.isHeld ||= !press.target.dispatchEvent(
    new Event("hold", { bubbles: true, cancelable: true }),
  );
  return press.isHeld;
}

board.addEventListener("hold", (event) => {
  if (!event.target.closest("#draw")) return;
  event.preventDefault();
  request({ action: "seek" });
});

// Android has its own time for a hold, and no click follows that.
board.addEventListener("contextmenu", (event) => press?.isDown && hold() && event.preventDefault());

const isPressing = (event) => press?.isDown && event.pointerId === press.pointerId;

addEventListener("pointermove", (event) => {
  if (!isPressing(event)) return;
  // It was let go where the page could not see.
  if (!(event.buttons & 1)) return abandonPress();
  const shift = { x: event.clientX - press.x, y: event.clientY - press.y };
  const distance = Math.hypot(shift.x, shift.y);
  if (distance >= CLICK_PX) clearTimeout(press.timer);
  if (!press.drag && distance >= DRAG_FROM_PX) beginDrag(event);
  press.drag?.moveBy(shift);
});

addEventListener("pointerup", (event) => {
  if (event.pointerId === press?.pointerId && !press.release) press.release = event;
  if (!isPressing(event)) return;
  endPress(document.elementFromPoint(event.clientX, event.clientY) !== null);
});

// After any of these the release may never come, or the piles are no longer where they were.
for (const name of ["blur", "contextmenu", "keydown", "pagehide", "resize", "visibilitychange"]) {
  addEventListener(name, abandonPress);
}
addEventListener("pointercancel", (event) => isPressing(event) && abandonPress());
board.addEventListener("lostpointercapture", (event) => {
  // A finger's capture also passes from the card to the board, as its drag begins.
  if (event.target === board && isPressing(event)) abandonPress();
});

/** A click from a key or a screen reader has none, though Firefox gives it a `detail` of 1. */
function takePressOf(click) {
  if (!press?.release) return null;
  const latest = press;
  press = null;
  const { timeStamp, x, y } = latest.release;
  const isNear = Math.hypot(click.x - x, click.y - y) < CLICK_PX;
  return click.detail > 0 && isNear && click.timeStamp - timeStamp < CLICK_MS ? latest : null;
}

board.addEventListener("click", (event) => {
  const source = takePressOf(event);
  if (source?.drag || source?.isHeld) return event.preventDefault();
  if (event.target.closest(".tile")) return;
  const pile = source ? source.pile : pileOf(event.target);
  const card = source ? source.card : event.target.closest("[data-card]");
  if (!pile) letGo();
  else if (pile.dataset.pile !== "s") tap(pile, card, source);
});

// A reply can arrive in the middle of a drag. It brings fresh targets, and may shift or take the run.
document.addEventListener("htmx:after:swap", () => {
  if (!press?.isDown || !press.drag) return;
  const { first, cards, moveBy } = press.drag;
  const run = pileOf(first) === press.pile ? runFrom(first) : [];
  if (run.length !== cards.length || run.at(-1) !== cards.at(-1)) return abandonPress();
  showTargets(first);
  moveBy();
});

function beginDrag(event) {
  const { card, pile } = press;
  if (!card || pileOf(card) !== pile || isFoundation(pile)) return;
  const isExposed = runFrom(card).length === 1;
  if (!isExposed && !isTableau(pile)) return;
  const first = movableRunHolding(card) ?? card;
  letGo();
  showTargets(first);
  // With capture, letting go outside the window still ends the drag.
  board.setPointerCapture(event.pointerId);
  const cards = runFrom(first);
  press.drag = { first, cards, ...lift(cards) };
}

function abandonPress() {
  if (press?.isDown) endPress(false);
}

function endPress(mayLand) {
  press.isDown = false;
  clearTimeout(press.timer);
  if (!press.drag) return;
  const { first, release } = press.drag;
  const pile = mayLand && first.isConnected ? pileUnder(first, press.card) : null;
  showTargets(null);
  if (pile) drop(first, pile, release);
  else release();
}

/** The pile that the grabbed card covers most, preferring one that the run may go to. */
function pileUnder(first, grabbed) {
  const card = grabbed.getBoundingClientRect();
  const covered = piles()
    .map((pile) => ({ pile, share: overlap(card, pile.getBoundingClientRect()) }))
    .filter(({ share }) => share >= LEAST_OVERLAP)
    .sort((one, other) => other.share - one.share)
    .map(({ pile }) => pile);
  const isLegal = (pile) => landingOf(first, pile);
  if (covered[0] === pileOf(first)) return null;
  return covered.find(isLegal) ?? covered.find((pile) => isTableau(pile) || isFoundation(pile));
}

function overlap(card, pile) {
  const width = Math.min(card.right, pile.right) - Math.max(card.left, pile.left);
  const height = Math.min(card.bottom, pile.bottom) - Math.max(card.top, pile.top);
  return (Math.max(width, 0) * Math.max(height, 0)) / (card.width * card.height);
}
