/* A contest's clock. It counts from the server's figures, so a wrong device clock is harmless. */

const twoDigits = (number) => String(Math.floor(number) % 60).padStart(2, "0");

let countdown;
let shownAt;

/** Other parts of the page are swapped too, and only a new clock starts the count again. */
function findClock() {
  const found = document.querySelector("#countdown[data-seconds]");
  if (found !== countdown) [countdown, shownAt] = [found, Date.now()];
}

function tick() {
  if (!countdown) return;
  const elapsed = (Date.now() - shownAt) / 1000;
  const seconds = Math.max(Math.ceil(countdown.dataset.seconds - elapsed), 0);
  const hours = Math.floor(seconds / 3600);
  countdown.textContent = `${hours}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;

  const isTyping = document.getElementById("name")?.value;
  if (elapsed >= countdown.dataset.outdatedIn && !isTyping) htmx.trigger(countdown, "outdated");
}

findClock();
document.addEventListener("htmx:after:swap", findClock);
// Not a delay in `hx-trigger`, which stands still while a phone sleeps.
setInterval(tick, 1000);
