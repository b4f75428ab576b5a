/* The daily page's clock. It counts from the server's figures, so a wrong device clock is harmless. */

const RETRY_MS = 5000;

const countdown = document.getElementById("countdown");
const loadedAt = Date.now();
const secondsLeft = (of) => Math.max(Math.ceil(of - (Date.now() - loadedAt) / 1000), 0);
const twoDigits = (number) => String(Math.floor(number) % 60).padStart(2, "0");
const isTyping = () => document.querySelector("#name")?.value;

let nextTry = 0;

/* Asks first, so that a lost connection leaves this page and not the browser's error. */
async function turnOver() {
  nextTry = Date.now() + RETRY_MS;
  const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(RETRY_MS) };
  const reply = await fetch(location.href, options).catch(() => null);
  if (reply?.ok) location.reload();
}

setInterval(() => {
  const seconds = secondsLeft(countdown.dataset.seconds);
  const hours = Math.floor(seconds / 3600);
  countdown.textContent = `${hours}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;

  const { changesIn } = countdown.dataset;
  if (changesIn && !secondsLeft(changesIn) && Date.now() >= nextTry && !isTyping()) turnOver();
}, 1000);
