/* Reading the table as the server rendered it. Which moves are legal comes from its targets. */

export const board = document.getElementById("board");

export const piles = () => [...board.querySelectorAll("[data-pile]")];
export const pileNamed = (name) => board.querySelector(`[data-pile="${name}"]`);
export const pileOf = (element) => element?.closest("[data-pile]");
/** By id, since with two decks a face does not tell which card is meant. */
export const cardWithId = (id) => document.getElementById(id);
export const cardsIn = (element) => [...element.querySelectorAll("[data-card]")];

/** What to focus to be at a pile: its top card, or else its slot. */
export const topOf = (pile) => cardsIn(pile).at(-1) ?? pile.querySelector("button");

export const isTableau = (pile) => pile.matches(".tableau .pile");
export const isFoundation = (pile) => pile.matches(".foundations .pile");

/** What the server said about the present step. */
export const turn = () => document.getElementById("turn").dataset;

/** Of an htmx reply. The coach, par, a leaderboard and the preferences change only themselves. */
export const changesTable = (ctx) =>
  ctx.text.includes("hx-swap-oob") && ctx.sourceElement.id !== "preferences-form";

/** An error's reply changes only the notice. */
export const bringsTurn = (ctx) => ctx.text.includes('id="turn"');

/** From each pile that the card may go to, to the move that takes it there. */
export const targetsOf = (card) => JSON.parse(turn().targets)[card.id] ?? {};
const canMove = (card) => Object.keys(targetsOf(card)).length > 0;

/** The pile that a tap sends the card to without asking, if there is one. */
export const obviousPileOf = (card) => pileNamed(JSON.parse(turn().obvious)[card.id]);
export const canCollect = () => "canCollect" in turn();

/** The foundation that takes the card now, if one does. */
export const foundationOf = (card) =>
  Object.keys(targetsOf(card)).map(pileNamed).find(isFoundation);

/** Where the card goes if it is put on this pile. Any foundation stands for the one that takes it. */
export function landingOf(card, pile) {
  if (isFoundation(pile)) return foundationOf(card);
  return pile.dataset.pile in targetsOf(card) ? pile : undefined;
}

/** The card and all that lie on it. */
export function runFrom(card) {
  const cards = cardsIn(pileOf(card));
  return cards.slice(cards.indexOf(card));
}

/** The first card of the shortest movable run that holds this one, if there is such a run. */
export function movableRunHolding(card) {
  const cards = isTableau(pileOf(card)) ? cardsIn(pileOf(card)) : [card];
  return cards.slice(0, cards.indexOf(card) + 1).findLast(canMove);
}

/** A card to look at, which is not part of the game. */
export function pictureOf(card) {
  const picture = document.createElement("span");
  picture.className = card.className;
  picture.innerHTML = card.innerHTML;
  return picture;
}

/** Put a class on these elements and no others. */
export function mark(name, elements) {
  for (const marked of board.querySelectorAll(`.${name}`)) marked.classList.remove(name);
  for (const element of elements) element?.classList.add(name);
}

export const isInside = (box, x, y) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
