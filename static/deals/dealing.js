/* Asks for one deal at a time, and says so if it is slow to come. */

import { closeSheets } from "../common/sheets.js";

const SLOW_MS = 400;
const GIVE_UP_MS = 20000;

const sheet = document.getElementById("dealing");
let timers = [];

function stop() {
  timers.forEach(clearTimeout);
  timers = [];
  sheet.hidePopover();
}

function show() {
  closeSheets();
  sheet.showPopover();
}

addEventListener("submit", (event) => {
  if (event.target.getAttribute("action") !== sheet.dataset.action) return;
  if (event.submitter?.matches("[formaction], [formmethod]")) return;
  if (timers.length) event.preventDefault();
  else timers = [setTimeout(show, SLOW_MS), setTimeout(stop, GIVE_UP_MS)];
});
addEventListener("pagehide", stop);
