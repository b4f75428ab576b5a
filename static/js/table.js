/* The table's entry point: its buttons, and what follows a reply. */

import "./table/keyboard.js";
import "./table/pointer.js";
import { cardsIn, cardWithId, mark, pileNamed, turn } from "./table/board.js";
import { celebrate, pictureOf } from "./table/celebration.js";
import { press, resume } from "./table/hand.js";
import { tell } from "./table/notices.js";
import { catchUp, hasUnsentMoves } from "./table/queue.js";

let status = turn().status;

// Without this script the same buttons submit their forms, and the page is loaded again.
document.addEventListener("submit", (event) => {
  if (!event.target.matches("#play, #ask")) return;
  event.preventDefault();
  for (const sheet of document.querySelectorAll(":popover-open")) sheet.hidePopover();
  const { name, value, ariaDisabled } = event.submitter;
  // While moves are on their way, there may be more to undo than the button knows.
  if (ariaDisabled !== "true" || hasUnsentMoves()) press({ [name]: value });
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

// The game may have gone on in another tab or on another device.
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
addEventListener("focus", catchUp);

if (["#unproven", "#unrated"].includes(location.hash)) {
  tell(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
}

resume();
