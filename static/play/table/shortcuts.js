/* Which key was pressed, on any layout. A button with `data-key` is pressed by that key. */

import { openSheets } from "../../common/sheets.js";

// A layout with these where a US keyboard has letters, such as Dvorak, has its letters elsewhere.
const LATIN_OR_PUNCTUATION = /^([\p{Script=Latin}\p{P}\p{S}]|Dead)$/u;

/** A key goes by what is printed on it, but a digit or another script's letter by its place. */
export function keyOf({ key, code }) {
  if (key === "?" || key === "؟") return "?";
  const [, kind, place] = code.match(/^(Key|Digit)(.)$/) ?? [];
  // Hebrew has no letter on that key, and no W on any other.
  const isHebrewW = key === "'" && place === "W";
  const goesByPlace = kind === "Digit" || isHebrewW || (kind && !LATIN_OR_PUNCTUATION.test(key));
  return (goesByPlace ? place : key).toLowerCase();
}

/** Only stepping about may go on while a key is held. Anything else would play or confirm. */
export const isUnmeantRepeat = (event) => event.repeat && !/^([uy]$|arrow)/.test(keyOf(event));

/** A sheet's field keeps the focus for a frame after the sheet has closed. */
export const isForSheetOrField = (event) =>
  event.target.matches("input:not([popover] *)") || openSheets().length > 0;

export function isForTable(event) {
  // Ctrl with Alt is AltGr, which some keyboards need for plain characters.
  const isForBrowser = event.metaKey || event.ctrlKey !== event.altKey;
  // Dictation and an unsteady hand type characters that are not meant as commands.
  const isTurnedOff = keyOf(event).length === 1 && document.querySelector(":root.no-shortcuts");
  return !isForBrowser && !isTurnedOff && !isForSheetOrField(event);
}

addEventListener("keydown", (event) => {
  if (!isForTable(event)) return;
  const button = document.querySelector(`[data-key="${CSS.escape(keyOf(event))}" i]`);
  if (!button || getComputedStyle(button).display === "none") return;
  event.preventDefault();
  if (!isUnmeantRepeat(event)) button.click();
});
