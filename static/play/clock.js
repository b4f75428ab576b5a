/* The clock runs on from the server's last reading, which every reply renews. */

// MAX_GAP in app/play/logbook.py: a longer pause counts as this long.
const MAX_GAP_MS = 60_000;

let readAt = Date.now();
let timer;

function show() {
  clearTimeout(timer);
  const clock = document.getElementById("clock");
  if (!clock?.dataset.idle) return;
  const gap = Math.max(Number(clock.dataset.idle) + Date.now() - readAt, 0);
  const millis = Number(clock.dataset.millis) + Math.min(gap, MAX_GAP_MS);
  const hours = Math.floor(millis / 3_600_000);
  const rest = new Date(millis).toISOString().slice(14, 19);
  clock.textContent = hours ? `${hours}:${rest}` : rest.replace(/^0/, "");
  if (gap < MAX_GAP_MS) timer = setTimeout(show, 1000 - (millis % 1000));
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  // An error brings no reading.
  if (ctx.text.includes('id="clock"')) readAt = Date.now();
  show();
});
show();
