/* A replay that marks the move that lost and the better one. */

import { shownStep } from "../play/replay.js";
import { cardWithId, mark, pileNamed } from "../play/table/board.js";

function markMoves() {
  const { blamed, better } = document.getElementById("strip").dataset;
  mark("blamed", [cardWithId(blamed)]);
  mark("shown", [better === "draw" ? pileNamed("s") : cardWithId(better)]);
}

document.addEventListener("htmx:after:swap", ({ target }) => {
  markMoves();
  // A new finding can move the review to another position.
  if (target.id === "work") document.getElementById("scrubber").value = shownStep();
});
markMoves();
