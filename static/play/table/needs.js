/* Wording what a card that cannot move is waiting for. The server has said which phrases apply. */

import { cardsIn, pileOf, turn } from "./board.js";
import { phrases, say } from "./notices.js";

const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const names = JSON.parse(phrases.names);
const anyOf = new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" });

export function explain(card) {
  const needs = JSON.parse(turn().needs);
  const [bottom] = cardsIn(pileOf(card));
  const isInPile = card !== bottom && card.matches(".tableau *");
  const own = needs[card.id]?.split(" ") ?? [];
  const ofBottom = needs[bottom.id]?.split(" ") ?? [];
  const hangsOnPile = isInPile && !own.some(leadsToTableau) && ofBottom.some(leadsToTableau);
  const ofPile = hangsOnPile ? ofBottom : [];
  const sentences = [
    !own.every(isRemark) && sentence("needs", card, own, isInPile),
    ofPile.length && sentence("pileNeeds", bottom, ofPile),
    phrases[[...own, ...ofPile].find(isRemark)?.slice(1)],
  ].filter(Boolean);
  const parts = sentences.flatMap((words) => [words, " "]).flat();
  say(parts.length ? parts : [phrases.covered], { refusal: true });
}

const isRemark = (need) => need.startsWith("!");
const leadsToTableau = (need) => !isRemark(need) && !need.startsWith("home");

/** Words and chips. Every card that it names has the suit of the one that waits. */
function sentence(phrase, card, needs, isInPile) {
  const ways = needs
    .filter((need) => !isRemark(need))
    .map((need) => {
      const [way, rank] = need.split(":");
      const words = fill(phrases[way], { rank: names[rank] ?? rank, card: `[${rank}]` });
      return isInPile && rank && way !== "home" ? fill(phrases.elsewhere, { card: words }) : words;
    });
  const text = fill(phrases[phrase], { card: `[${card.textContent}]`, ways: anyOf.format(ways) });
  const suit = card.dataset.card[1];
  return text.split(/[[\]]/).map((part, index) => (index % 2 ? chip(part, suit) : part));
}

const fill = (phrase, values) => phrase.replace(/{(\w+)}/g, (_, name) => values[name]);

function chip(rank, suit) {
  return Object.assign(document.createElement("span"), {
    className: `chip suit-${suit}`,
    role: "img",
    ariaLabel: fill(phrases.cardName, { rank: names[rank] ?? rank, suit: names[suit] }),
    textContent: rank + SUITS[suit],
  });
}
