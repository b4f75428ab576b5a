/* The table's entry point: its buttons, and what follows a reply. */

import "./table/keyboard.js";
import "./table/pointer.js";
import { cardsIn, cardWithId, mark, pileNamed, turn } from "./table/board.js";
import { celebrate, pictureOf } from "./table/celebration.js";
import { draw, press } from "./table/hand.js";
import { tell } from "./table/notices.js";
import { hasUnsentMoves } from "./table/queue.js";

let status = turn().status;

// Without this script the same buttons submit their forms, and the page is loaded again.
document.addEventListener("submit", (event) => {
  if (!event.target.matches("#play, #ask")) return;
  event.preventDefault();
  for (const sheet of document.querySelectorAll(":popover-open")) sheet.hidePopover();
  const { name, value, ariaDisabled } = event.submitter;
  if (value === "draw") draw();
  // While moves are on their way, there may be more to undo than the button knows.
  else if (ariaDisabled !== "true" || hasUnsentMoves()) press({ [name]: value });
});

document.addEventListener("htmx:after:swap", () => {
  mark("shown", [cardWithId(turn().shownCard), pileNamed(turn().shownPile)]);
  if (turn().status === "won" && status !== "won") {
    document.getElementById("won").focus();
    celebrate();
  }
  status = turn().status;
});

document.getElementById("whole-waste").addEventListener("beforetoggle", () => {
  const cards = cardsIn(pileNamed("w")).reverse();
  document.getElementById("waste-cards").replaceChildren(...cards.map(pictureOf));
});

addEventListener("beforeunload", (event) => {
  if (hasUnsentMoves() && !document.getElementById("offline").hidden) event.preventDefault();
});

if (location.hash === "#unproven") {
  tell("unproven");
  history.replaceState(null, "", location.pathname + location.search);
}
