/* Marks the move that lost. After a right answer, it leads on to the better line. */

import "../reasons/marks.js";
import { cardWithId, mark } from "../play/table/board.js";

const TO_SEE_THE_ANSWER_MS = 1500;

const markLosingMove = () =>
  mark("blamed", [cardWithId(document.getElementById("question").dataset.blamed)]);

let timer;

// On the window, so that it runs after the table has set its own marks and the focus.
addEventListener("htmx:after:swap", () => {
  markLosingMove();
  const onward = document.getElementById("onward");
  onward?.focus();
  if (onward) timer ??= setTimeout(() => onward.click(), TO_SEE_THE_ANSWER_MS);
});
// The player may be on their way somewhere else.
document.addEventListener("click", ({ target }) => {
  if (target.closest("a, .tool")) clearTimeout(timer);
});
markLosingMove();
