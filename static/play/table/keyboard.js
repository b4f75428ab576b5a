/* Playing cards by key. The shortcuts sheet lists them. */

import { cardsIn, isFoundation, isTableau, pileNamed, pileOf, piles, topOf } from "./board.js";
import { heldCard, letGo, press, sendHome, tap } from "./hand.js";
import { isForSheetOrField, isForTable, isUnmeantRepeat, keyOf } from "./shortcuts.js";

const PILE_KEYS = JSON.parse(document.getElementById("keys").dataset.piles);

const OTHER_KEYS = {
  escape: letGo,
  f: sendFocusedHome,
  arrowleft: () => focusPile(-1),
  arrowright: () => focusPile(1),
  arrowup: () => focusCard(-1),
  arrowdown: () => focusCard(1),
};

addEventListener("keydown", (event) => {
  const key = keyOf(event);
  if ((event.ctrlKey || event.metaKey) && key === "z" && !isForSheetOrField(event)) {
    event.preventDefault();
    press({ action: event.shiftKey ? "redo" : "undo" });
  }
  const pile = pileNamed(PILE_KEYS[key]);
  if (!isForTable(event) || !(pile || key in OTHER_KEYS)) return;
  event.preventDefault();
  if (isUnmeantRepeat(event)) return;
  if (pile) tapPile(pile, event.shiftKey && isTableau(pile));
  else OTHER_KEYS[key]();
});

function tapPile(pile, isWholePile) {
  const card = cardsIn(pile).at(isWholePile ? 0 : -1);
  (card ?? topOf(pile))?.focus();
  tap(pile, card);
}

function sendFocusedHome() {
  const card = heldCard() ?? document.activeElement.closest("[data-card]");
  if (card && !isFoundation(pileOf(card))) sendHome(card);
}

function focusPile(step) {
  const all = piles();
  const from = all.indexOf(pileOf(document.activeElement));
  topOf(all.at(from < 0 ? 0 : (from + step) % all.length))?.focus();
}

function focusCard(step) {
  const focused = document.activeElement;
  (step < 0 ? focused.previousElementSibling : focused.nextElementSibling)
    ?.closest("[data-card]")
    ?.focus();
}
