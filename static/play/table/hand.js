/* What a tap, a drop or a key means, given the targets that the server rendered. */

import {
  canCollect,
  cardsIn,
  cardWithId,
  changesTable,
  foundationOf,
  isFoundation,
  isInside,
  isTableau,
  landingOf,
  mark,
  movableRunHolding,
  obviousPileOf,
  pileNamed,
  pileOf,
  piles,
  runFrom,
  targetsOf,
  turn,
} from "./board.js";
import { drawBacks, rearrange, shake } from "./motion.js";
import { announce, tell } from "./notices.js";
import { enqueue, isRewinding } from "./queue.js";
import { noteEarlyMove, now, phraseForConfirming, readPointing } from "./second_tap.js";
import { recall } from "./unsent.js";

// After a tap moves a card, its pile ignores taps this long: a double click moves one card.
const COOLING_MS = 300;

const alwaysAsks = () => document.documentElement.classList.contains("always-ask");
const isChoosingBase = () => "choosingBase" in turn();

/** The first card of the run that waits for the player to pick its destination. */
let held = null;
let cooling = null;
/** The move that the latest gesture made, if that was a tap on the card and not on a destination. */
let earlyMove = null;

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

// Catching up can take the held card away.
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (held && changesTable(ctx)) hold(null);
});

/** A tap on a card, or on a bare pile. `press` is where and when, unless it came from a key. */
export function tap(pile, card, press) {
  const time = now();
  const down = performance.timeOrigin + press?.time;
  const touch = press && { x: press.x, y: press.y, down, up: time };
  perform({ ...whereIs(card), tapped: pile.dataset.pile, time, touch });
}

/** A card let go over a pile. `release` puts it back unless it has been played. */
export function drop(card, pile, release) {
  perform({ ...whereIs(card), onto: pile.dataset.pile }, { release });
}

export function sendHome(card) {
  drop(card, piles().find(isFoundation));
}

/** A button's request: `{ action }`, `{ question }`, or a `{ tile, redeals }` of the seen stock. */
export const press = (request) => perform(request);

/** Take up what an earlier page left unanswered, and show it as that page did. */
export function resume() {
  const { sent, gestures } = recall() ?? {};
  if (!sent) return;
  const isToShow = sent.step === turn().step;
  const card = isToShow && cardWithId(sent.card);
  earlyMove = sent.earlyMove;
  enqueue({
    resolve: () => (card ? { ...sent, ...move(card, pileNamed(sent.onto)) } : sent),
    end: isToShow ? showAhead(sent) : null,
  });
  for (const gesture of gestures) perform(gesture);
}

function whereIs(card) {
  const from = pileOf(card)?.dataset.pile;
  return card && { card: card.id, from, wasExposed: !from || runFrom(card).length === 1 };
}

/** A gesture is plain data that names cards and piles, so that it can outlast the page. */
function perform(gesture, { release, isNext } = {}) {
  const card = cardWithId(gesture.card);
  const turnAway = () => {
    card?.classList.remove("waiting");
    release?.();
    if (card) shake([card]);
  };
  // It was aimed at a table that is about to go.
  if (isRewinding()) return turnAway();
  card?.classList.add("waiting");
  const endShowing = showAhead(gesture);
  enqueue({
    gesture,
    isNext,
    resolve() {
      card?.classList.remove("waiting");
      const request = requestFor(gesture);
      release?.();
      return request;
    },
    end(wasDropped) {
      endShowing?.();
      if (wasDropped) turnAway();
    },
  });
}

/** A draw's backs slide at once. Returns what takes them away. */
function showAhead({ action, tile }) {
  if (!tile && !/^(draw|seek)/.test(action)) return null;
  const left = Number(pileNamed("s").dataset.count) + Number(pileNamed("w").dataset.count);
  return drawBacks(Math.min(Number(turn().draws), left));
}

function requestFor(gesture) {
  const { tapped, onto, time, touch, isDone } = gesture;
  const card = cardIfStillThere(gesture);
  if (isDone || isRepeatedTap(gesture, card)) return null;
  const early = earlyMove;
  earlyMove = null;
  if (gesture.tile) return drawTo(gesture);
  if (!tapped && !onto) return withEmptyHand(gesture);
  const pile = pileNamed(tapped ?? onto);
  // This comes first, since the move may have covered the card that was tapped as its destination.
  const pointing = tapped && early && readPointing(early, pile, card, time);
  if (gesture.card && !card && !pointing) return dropVisibly(gesture);
  if (onto) return moveOrAskWhyNot(card, pile);
  const request = pointing ? tapAfterMove(pointing, early, pile, card) : tapOn(pile, card);
  if (touch && (pointing || request?.revert)) {
    const moved = pointing ? early : request;
    cooling = {
      box: pile.getBoundingClientRect(),
      until: touch.up + COOLING_MS,
      card: moved.card,
      onto: pileNamed(moved.onto),
    };
  }
  return request;
}

/** From wherever the moves before it have left the stock. */
function drawTo({ tile, redeals }) {
  const button = document.getElementById(tile);
  if (button?.dataset.redeals === redeals) return withEmptyHand({ action: button.value });
  return button?.matches(".top") ? null : dropVisibly({});
}

function isRepeatedTap({ card: id, touch }, card) {
  if (!touch || !cooling) return false;
  const isDouble = touch.down < cooling.until && isInside(cooling.box, touch.x, touch.y);
  // A card that was tapped again while it waited has gone where the player wanted.
  return isDouble || (!card && id === cooling.card && cooling.onto.contains(cardWithId(id)));
}

/** The gesture's card, unless it has since left its pile or been covered. */
function cardIfStillThere({ card: id, from, wasExposed }) {
  const [card, pile] = [cardWithId(id), pileNamed(from)];
  if (!card || pileOf(card) !== pile) return null;
  return wasExposed && !isTableau(pile) && runFrom(card).length > 1 ? null : card;
}

function dropVisibly({ card }) {
  shake([cardWithId(card)].filter(Boolean));
  tell("dropped");
  return null;
}

function withEmptyHand(request) {
  hold(null);
  mark("shown", []);
  return turn().status === "won" && request.action ? null : request;
}

function tapOn(pile, card) {
  if (held) return tapWhileHolding(pile, card);
  if (isFoundation(pile)) return canCollect() ? withEmptyHand({ action: "collect" }) : null;
  return firstTap(pile, card);
}

function tapAfterMove(pointing, early, pile, card) {
  if (pointing === "confirms") {
    tell(phraseForConfirming(pile, card));
    return null;
  }
  perform({ card: early.card, from: early.from, onto: pile.dataset.pile }, { isNext: true });
  return withEmptyHand({ action: "undo" });
}

/** The cards shake at once, and the reply says what the tapped one needs. */
function askWhyNot(pile, cards, size) {
  shake(cards);
  tell("cannotMove", { refusal: true });
  return { needs: { pile: pile.dataset.pile, size } };
}

function firstTap(pile, card) {
  if (pile.querySelector("button.back")) return askWhyNot(pile, [pile.lastElementChild], 1);
  if (!card) return null;
  const run = movableRunHolding(card);
  if (!run) return askWhyNot(pile, isTableau(pile) ? runFrom(card) : [card], runFrom(card).length);
  const obvious = obviousPileOf(run);
  // A tap on an exposed card may mean that card alone, so its pile does not move unasked.
  const isMoreThanMeant = run !== card && runFrom(card).length === 1;
  return !obvious || isMoreThanMeant || alwaysAsks() ? pickUp(run) : moveEarly(run, obvious);
}

/** The request carries the note, so that a page that is loaded meanwhile has it too. */
function moveEarly(card, pile) {
  earlyMove = noteEarlyMove(card, pile);
  return { ...move(card, pile), earlyMove };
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
    if (foundationOf(held)) return moveEarly(held, foundationOf(held));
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
  // A space that the rules fill at once must not look open meanwhile.
  const giver = isTableau(source) && run[0] === cardsIn(source)[0] && pileNamed(turn().refill);
  const refill = giver ? cardsIn(giver).slice(-1) : [];
  const request = withEmptyHand({
    action: targetsOf(card)[pile.dataset.pile],
    card: card.id,
    onto: pile.dataset.pile,
    revert: () =>
      rearrange(() => {
        if (giver) giver.append(...refill);
        source.append(...run);
      }),
  });
  tell(null);
  rearrange(() => {
    pile.append(...run);
    source.append(...refill);
  });
  return request;
}
