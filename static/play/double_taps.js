/* The second half of a double tap, and the repeats of a held Enter, press nothing new. */

import { openSheets } from "../common/sheets.js";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 32;

let first;
let topSheet;

/** All piles count as one, since hand.js knows what a second tap on a card means. */
function controlAt(target) {
  const control = target.closest("button, a, label");
  return control && !target.closest("[data-pile]") ? control : target.closest("main, dialog");
}

function guard(event) {
  if (!event.detail) return;
  const control = controlAt(event.target);
  // A reply may give the same button another job.
  const tap = { event, control, job: control?.value };
  const isDouble =
    first &&
    event.timeStamp - first.event.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(event.x - first.event.x, event.y - first.event.y) < DOUBLE_TAP_PX;
  if (isDouble && (tap.control !== first.control || tap.job !== first.job)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    // A tap beside a sheet closes it, and that cannot be prevented.
    topSheet?.togglePopover(true);
  } else {
    first = tap;
  }
}

addEventListener("click", guard, true);
addEventListener("pointerdown", () => {
  topSheet = openSheets().at(-1);
});
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
