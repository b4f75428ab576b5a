/* What a tap, a drop or a key means, given the targets that the server rendered. */

import {
  cardsIn,
  cardWithId,
  foundationOf,
  isFoundation,
  isInside,
  isTableau,
  landingOf,
  mark,
  movableRunHolding,
  pileNamed,
  pileOf,
  piles,
  runFrom,
  targetsOf,
  turn,
} from "./board.js";
import { drawBacks, shake } from "./motion.js";
import { announce, tell } from "./notices.js";
import { enqueue } from "./queue.js";
import { rearrange } from "./rearrange.js";

// After a tap moves a card, its pile ignores taps this long: a double click moves one card.
const COOLING_MS = 300;

const alwaysAsk = document.documentElement.classList.contains("always-ask");
const isChoosingBase = () => "choosingBase" in turn();

/** The first card of the run that waits for the player to pick its destination. */
let held = null;
let cooling = null;

export const heldCard = () => held;

export function showTargets(card) {
  mark("target", card ? Object.keys(targetsOf(card)).map(pileNamed) : []);
}

function hold(card) {
  held = card;
  mark("held", card ? runFrom(card) : []);
  showTargets(card);
}

export function letGo() {
  if (!held) return;
  hold(null);
  announce("letGo");
  if (isChoosingBase()) tell("baseFirst");
}

/** A tap on a card, or on a bare pile. `press` is where and when, unless it came from a key. */
export function tap(pile, card, press) {
  enqueueByCard(card, (current) => {
    if (press && cooling && press.time < cooling.until && isInside(cooling.box, press.x, press.y)) {
      return null;
    }
    if (card && !current) return dropVisibly(card);
    const request = held ? tapWhileHolding(pile, current) : firstTap(current);
    if (request?.revert && press) {
      cooling = { box: pile.getBoundingClientRect(), until: performance.now() + COOLING_MS };
    }
    return request;
  });
}

/** A card let go over a pile. `release` puts it back unless it has been played. */
export function drop(card, pile, release) {
  const resolve = (current) => {
    const request = current ? moveOrAskWhyNot(current, pile) : dropVisibly(card);
    release();
    return request;
  };
  enqueueByCard(card, resolve, release);
}

export function sendHome(card) {
  drop(card, piles().find(isFoundation), () => {});
}

export function draw() {
  const stock = Number(pileNamed("s").dataset.count);
  const draws = Number(turn().draws);
  const end = drawBacks(Math.min(draws, stock + Number(pileNamed("w").dataset.count)));
  enqueue({ resolve: () => withEmptyHand({ action: "draw" }), end });
}

/** A button's request: `{ action }` or `{ question }`. */
export function press(request) {
  enqueue({ resolve: () => withEmptyHand(request) });
}

/** `resolve` gets the card as it is at the gesture's turn, or null if it has left its pile. */
function enqueueByCard(card, resolve, onDropped) {
  const pile = pileOf(card);
  const wasExposed = card && runFrom(card).length === 1;
  card?.classList.add("waiting");
  enqueue({
    resolve() {
      card?.classList.remove("waiting");
      const current = card && cardWithId(card.id);
      const isThere = current && pileOf(current) === pile;
      const isNowCovered = isThere && wasExposed && !isTableau(pile) && runFrom(current).length > 1;
      return resolve(isThere && !isNowCovered ? current : null);
    },
    end(wasDropped) {
      if (!wasDropped || !card) return;
      card.classList.remove("waiting");
      onDropped?.();
      shake([card]);
    },
  });
}

function dropVisibly(card) {
  shake([cardWithId(card.id) ?? card]);
  tell("dropped");
  return null;
}

function withEmptyHand(request) {
  hold(null);
  mark("shown", []);
  return turn().status === "won" && request.action ? null : request;
}

function firstTap(card) {
  if (!card || isFoundation(pileOf(card))) return null;
  const run = movableRunHolding(card);
  if (!run) {
    shake(runFrom(card).slice(0, isTableau(pileOf(card)) ? undefined : 1));
    tell(isChoosingBase() ? "baseFirst" : "noMove", { refusal: true });
    return null;
  }
  const [only, ...others] = Object.keys(targetsOf(run)).map(pileNamed);
  const isSpace = isTableau(only) && cardsIn(only).length === 0;
  // A tap on an exposed card may mean that card alone, so its pile does not move unasked.
  const isMoreThanMeant = run !== card && runFrom(card).length === 1;
  if (others.length || isSpace || isMoreThanMeant || alwaysAsk || isChoosingBase()) {
    return pickUp(run);
  }
  return move(run, only);
}

function pickUp(card) {
  hold(card);
  mark("shown", []);
  tell(isChoosingBase() ? "confirmBase" : null);
  const places = Object.keys(targetsOf(card)).map((name) => pileNamed(name).ariaLabel);
  announce("holding", places.join(", "));
  return null;
}

function tapWhileHolding(pile, card) {
  if (isFoundation(pile) || pile.dataset.pile in targetsOf(held)) {
    return moveOrAskWhyNot(held, pile);
  }
  const run = card && movableRunHolding(card);
  if (run === held) {
    if (foundationOf(held)) return move(held, foundationOf(held));
    letGo();
    return null;
  }
  // Never moved at once: the tap may have been meant as a destination.
  if (run) return pickUp(run);
  if (isTableau(pile) && pile !== pileOf(held)) return moveOrAskWhyNot(held, pile);
  letGo();
  return null;
}

/** Only the server can say why a move is illegal. */
function moveOrAskWhyNot(card, pile) {
  const target = landingOf(card, pile);
  if (target) return move(card, target);
  const run = runFrom(card);
  shake(run);
  const to = isFoundation(pile) ? "f" : pile.dataset.pile;
  return withEmptyHand({ action: `${pileOf(card).dataset.pile}-${to}:${run.length}` });
}

/** The cards move now, and the reply confirms it. */
function move(card, pile) {
  const [source, run] = [pileOf(card), runFrom(card)];
  const request = withEmptyHand({
    action: targetsOf(card)[pile.dataset.pile],
    revert: () => rearrange(() => source.append(...run)),
  });
  tell(null);
  rearrange(() => pile.append(...run));
  return request;
}
