/* Collecting by itself. The player's own gestures go first, and none is spoilt by it. */

import {
  board,
  canCollect,
  cardsIn,
  cardWithId,
  isFoundation,
  pileNamed,
  pileOf,
  turn,
} from "./board.js";

const COMMANDS = ["undo", "redo", "restart", "finish", "collect"];
const UNDO = { resolve: () => ({ action: "undo" }) };

/** Whether the last request was a move. A new page starts without one, so an undo stays undone. */
let isDue = false;

/** Called after each entry of the queue, with the request that it made, if any. */
export function collectAfter(request, outcome, waiting) {
  if (request && !request.needs) {
    isDue = outcome === "done" && request.action && !COMMANDS.includes(request.action);
  }
  const isOn = document.documentElement.classList.contains("auto-collect");
  const hasCardsInHand = board.querySelector(".target");
  // A hint must be of the table as it will stay.
  const isNext = waiting.every(({ gesture }) => ["hint", "verdict"].includes(gesture?.question));
  if (!isDue || !isOn || !canCollect() || hasCardsInHand || !isNext) return;
  const { step } = turn();
  const tops = new Map(cardsIn(board).map((card) => [pileOf(card).dataset.pile, card.id]));
  waiting.unshift({
    resolve: () => ({ action: "collect" }),
    end: () => turn().step !== step && aimAgain(waiting, tops),
  });
}

/** The gestures that were made meanwhile were aimed at the table from before. */
function aimAgain(waiting, tops) {
  // That undo was meant for the player's own move, which now lies one further back.
  if (waiting[0]?.gesture?.action === "undo") waiting.unshift(UNDO);
  for (const { gesture } of waiting) {
    // A tap on a foundation may be the destination of a card that an earlier tap picks up.
    const isCollected = isHome(gesture?.card) && !isFoundation(pileNamed(gesture.from));
    if (gesture?.action === "collect" || isCollected) gesture.isDone = true;
    else if (gesture?.card) follow(gesture, tops);
  }
}

function follow(gesture, tops) {
  // A space may have taken the card from the reserve.
  gesture.from = nameOfPile(gesture.card) ?? gesture.from;
  gesture.tapped &&= gesture.from;
  // Whatever fits on a safe card can go home after it.
  const host = tops.get(gesture.onto);
  if (isHome(host)) gesture.onto = nameOfPile(host);
}

const nameOfPile = (id) => pileOf(cardWithId(id))?.dataset.pile;

function isHome(id) {
  const pile = pileOf(cardWithId(id));
  return pile && isFoundation(pile);
}
