/* Mouse and finger: a press becomes a tap or a drag. */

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
import { drop, letGo, showTargets, tap } from "./hand.js";
import { lift } from "./motion.js";

const DRAG_FROM_PX = 7;
// How much of a card must be over a pile for it to be dropped there.
const LEAST_OVERLAP = 0.22;

/** The latest press. Its card is kept, since a reply may change what lies under the pointer. */
let press = null;

board.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary || event.button !== 0) return;
  press = {
    x: event.clientX,
    y: event.clientY,
    time: event.timeStamp,
    card: event.target.closest("[data-card]"),
    pile: pileOf(event.target),
    isDown: true,
    drag: null,
  };
});

addEventListener("pointermove", (event) => {
  if (!event.isPrimary || !press?.isDown || !event.buttons) return;
  const shift = { x: event.clientX - press.x, y: event.clientY - press.y };
  if (!press.drag && Math.hypot(shift.x, shift.y) >= DRAG_FROM_PX) beginDrag(event);
  press.drag?.moveBy(shift);
});

addEventListener("pointerup", (event) => endPress(event, true));
addEventListener("pointercancel", (event) => endPress(event, false));

board.addEventListener("click", (event) => {
  // A click with no press comes from a key or a screen reader.
  const source = event.detail > 0 ? press : null;
  if (source?.drag) return;
  const pile = source ? source.pile : pileOf(event.target);
  const card = source ? source.card : event.target.closest("[data-card]");
  if (!pile) letGo();
  else if (pile.dataset.pile !== "s") tap(pile, card, source);
});

// A reply can arrive in the middle of a drag, and brings fresh targets.
document.addEventListener("htmx:after:swap", () => {
  if (press?.isDown && press.drag) showTargets(press.drag.first);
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
  press.drag = { first, ...lift(runFrom(first)) };
}

function endPress(event, wasReleased) {
  if (!event.isPrimary || !press?.isDown) return;
  press.isDown = false;
  if (!press.drag) return;
  const { first, release } = press.drag;
  const isInWindow = document.elementFromPoint(event.clientX, event.clientY) !== null;
  const pile = wasReleased && isInWindow && first.isConnected ? pileUnder(first, press.card) : null;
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
