/* The clock runs on from the server's last reading, which every reply renews. */

import { bringsTurn, turn } from "./board.js";

// MAX_GAP in app/play/logbook.py: a longer pause counts as this long.
const MAX_GAP_MS = 60_000;

const clock = document.getElementById("clock");
let readAt = Date.now();
let timer;

function show() {
  clearTimeout(timer);
  const { millis: atLastAction, idle, status } = turn();
  if (!atLastAction) return;
  const isRunning = status !== "won";
  const gap = isRunning ? Math.max(Number(idle) + Date.now() - readAt, 0) : 0;
  const millis = Number(atLastAction) + Math.min(gap, MAX_GAP_MS);
  const hours = Math.floor(millis / 3_600_000);
  const rest = new Date(millis).toISOString().slice(14, 19);
  clock.textContent = hours ? `${hours}:${rest}` : rest.replace(/^0/, "");
  if (isRunning && gap < MAX_GAP_MS) timer = setTimeout(show, 1000 - (millis % 1000));
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (bringsTurn(ctx)) readAt = Date.now();
  show();
});
show();
