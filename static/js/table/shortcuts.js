/* Which key was pressed, on any layout. A button with `data-key` is pressed by that key. */

/** A Latin letter goes by what is printed on it, and any other letter or a digit by its place. */
export function keyOf({ key, code }) {
  if (key === "?" || key === "؟") return "?";
  const byPlace = /^[a-z]$/i.test(key) ? null : code.match(/^(?:Key|Digit)(.)$/)?.[1];
  return (byPlace ?? key).toLowerCase();
}

/** Only stepping about may go on while a key is held. Anything else would play or confirm. */
export const isUnmeantRepeat = (event) => event.repeat && !/^([uy]$|arrow)/.test(keyOf(event));

/** A sheet's field keeps the focus for a frame after the sheet has closed. */
export const isForSheetOrField = (event) =>
  event.target.matches("input:not([popover] *)") ||
  document.querySelector(":popover-open") !== null;

export function isForTable(event) {
  // Ctrl with Alt is AltGr, which some keyboards need for plain characters.
  const isForBrowser = event.metaKey || event.ctrlKey !== event.altKey;
  return !isForBrowser && !isForSheetOrField(event);
}

addEventListener("keydown", (event) => {
  if (!isForTable(event)) return;
  const button = document.querySelector(`[data-key="${CSS.escape(keyOf(event))}" i]`);
  if (!button || getComputedStyle(button).display === "none") return;
  event.preventDefault();
  if (!isUnmeantRepeat(event)) button.click();
});
