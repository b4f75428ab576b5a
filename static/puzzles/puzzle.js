/* Marks a reason's cards in the seen stock. When a puzzle is solved, Enter leads on. */

import { cardWithId, mark } from "../play/table/board.js";

// On the window, so that it runs after the table has put the focus back on a card.
addEventListener("htmx:after:swap", () => {
  mark("in-reason", document.getElementById("puzzle").dataset.tiles.split(" ").map(cardWithId));
  document.getElementById("onward")?.focus();
});
