/* Marks the cards that a reason names, for as long as it is on the page. */

import { board, cardsIn, mark, pileNamed } from "../play/table/board.js";

function markNamedCards() {
  const names = board.querySelector(".reason")?.dataset.names.split(" ") ?? [];
  const named = cardsIn(board).filter((card) => names.includes(card.dataset.card));
  mark("named", named);
  for (const tag of board.querySelectorAll(".buried")) tag.remove();
  for (const tag of board.querySelector(".reason template")?.content.children ?? []) {
    pileNamed(tag.dataset.in).prepend(tag.cloneNode(true));
  }
}

document.addEventListener("htmx:after:swap", markNamedCards);
markNamedCards();
