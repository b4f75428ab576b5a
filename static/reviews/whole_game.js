/* A replay that marks the move that lost. */

import { shownStep } from "../play/replay.js";
import { cardWithId, mark } from "../play/table/board.js";

const markLosingMove = () =>
  mark("blamed", [cardWithId(document.getElementById("strip").dataset.blamed)]);

document.addEventListener("htmx:after:swap", ({ target }) => {
  markLosingMove();
  // A new finding can move the review to another position.
  if (target.id === "work") document.getElementById("scrubber").value = shownStep();
});
markLosingMove();
