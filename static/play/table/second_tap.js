/* Many people tap a card and then its destination, though the first tap has already moved it. */

import {
  canCollect,
  cardWithId,
  isFoundation,
  movableRunHolding,
  obviousPileOf,
  pileNamed,
  pileOf,
  targetsOf,
  turn,
} from "./board.js";

// Long enough for a slow hand. To wait too long costs little: one more tap, which is asked for.
const POINTING_MS = 15_000;

/** Times count from 1970, so that they mean the same after a reload. */
export const now = () => performance.timeOrigin + performance.now();

/** To be called just before a tap moves the card. It is plain data, as a gesture is. */
export const noteEarlyMove = (card, pile) => ({
  card: card.id,
  from: pileOf(card).dataset.pile,
  onto: pile.dataset.pile,
  choices: Object.keys(targetsOf(card)),
  step: Number(turn().step),
  until: now() + POINTING_MS,
});

/**
 * What the next tap after such a move comes to:
 * - "confirms": it shows the card the way that it went, or may do so, and must play nothing.
 * - "redirects": it shows the card another way, and can mean nothing else.
 * - null: it is a tap of its own.
 */
export function readPointing(early, pile, card, time) {
  const onto = pileNamed(early.onto);
  if (time > early.until || !onto.contains(cardWithId(early.card))) return null;
  if (isFoundation(pile) ? isFoundation(onto) : pile === onto) return "confirms";
  if (!early.choices.includes(pile.dataset.pile) || isFoundation(pile)) return null;
  const run = card && movableRunHolding(card);
  if (!run) return canTakeBack(early) ? "redirects" : "confirms";
  // Cards are often tapped home one after another, and each could have lain on the next.
  const next = obviousPileOf(run);
  return next && isFoundation(next) ? null : "confirms";
}

/** The phrase for a tap that only confirmed. It says how to get what that tap would have done. */
export function phraseForConfirming(pile, card) {
  if (isFoundation(pile)) return canCollect() ? "homeAlready" : null;
  return card && movableRunHolding(card) ? "movedTapAgain" : "movedAlready";
}

/** A lesson has no undo, and after a collect it would take back something else. */
const canTakeBack = ({ step }) =>
  document.getElementById("undo") !== null && Number(turn().step) === step + 1;
