/* Whenever cards change places, by a reply or by hand, they glide and the focus follows. */

import { board, cardsIn, changesTable, pileNamed, pileOf } from "./board.js";
import { snapshot } from "./motion.js";

/** What to focus to be at a pile: its top card, or else its slot. */
export const topOf = (pile) => cardsIn(pile).at(-1) ?? pile.querySelector("button");

function rememberFocus() {
  const focused = document.activeElement;
  const pile = pileOf(focused);
  if (!board.contains(focused)) return () => {};
  return () => {
    // A card that changes pile may be a new element with the old id.
    const same = document.getElementById(focused.id);
    const heirs = [same, pile && topOf(pile), topOf(pileNamed("s"))];
    heirs.find((heir) => heir?.checkVisibility() && !heir.inert).focus({ preventScroll: true });
  };
}

function begin() {
  const glide = snapshot();
  const restoreFocus = rememberFocus();
  return () => {
    const before = glide();
    restoreFocus();
    return before;
  };
}

export function rearrange(change) {
  const end = begin();
  change();
  end();
}

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (changesTable(ctx)) ctx.endRearranging = begin();
});
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  ctx.cardsBefore = ctx.endRearranging?.();
});
