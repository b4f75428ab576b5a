/* Share buttons: the system's sheet if there is one, or else our own with the text copied. */

import { copySelection } from "./clipboard.js";

const SHOWN_MS = 150;

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-share-url]");
  if (!button) return;
  event.preventDefault();
  const { shareUrl: url, shareText: text } = button.dataset;
  if (!(await shareBySystem({ url, text }))) await copy(`${text}\n${url}`.trim());
});

async function shareBySystem(content) {
  try {
    await navigator.share(content);
    return true;
  } catch (error) {
    // The player closed the sheet, or it is still open from the first half of a double tap.
    return ["AbortError", "InvalidStateError"].includes(error.name);
  }
}

async function copy(text) {
  const field = document.getElementById("share-text");
  const status = document.getElementById("share-status");
  status.textContent = "";
  document.getElementById("share").showPopover();
  field.value = text;
  field.select();
  if (!(await copySelection(text))) return;
  // A live region is read aloud only if it was on show before its text came.
  setTimeout(() => status.replaceChildren(status.dataset.copied), SHOWN_MS);
}
