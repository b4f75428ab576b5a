/* Marks the cards that a reason names, for as long as it is on the page. */

import { board, mark } from "../play/table/board.js";

function markNamedCards() {
  const names = board.querySelector(".reason")?.dataset.names.split(" ") ?? [];
  const cards = [...board.querySelectorAll("[data-card]")];
  mark(
    "named",
    cards.filter((card) => names.includes(card.dataset.card)),
  );
}

document.addEventListener("htmx:after:swap", markNamedCards);
markNamedCards();
