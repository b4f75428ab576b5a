/* A button with `data-key` is pressed by that key. */

/** Whether a key press is meant for the table, not for the browser, a field or an open sheet. */
export function isForTable(event) {
  // Ctrl with Alt is AltGr, which some keyboards need for plain characters.
  const isModified = event.metaKey || event.ctrlKey !== event.altKey;
  return !isModified && !event.target.matches("input") && !document.querySelector(":popover-open");
}

addEventListener("keydown", (event) => {
  if (!isForTable(event)) return;
  const button = document.querySelector(`[data-key="${CSS.escape(event.key)}" i]`);
  if (!button) return;
  event.preventDefault();
  button.click();
});
