/* Stepping through a game, by button, key or slider, or by itself. */

import "./table/motion.js";
import "./table/shortcuts.js";
import { tell } from "./table/notices.js";
import { SLOW_MS, sendOnce } from "./table/requests.js";

const PAUSE_MS = Number(document.querySelector("[data-pause]")?.dataset.pause ?? 650);
// Safari throws once the address has been changed 100 times in 30 seconds.
const ADDRESS_REST_MS = 350;

const form = document.getElementById("replay");
const scrubber = document.getElementById("scrubber");
const autoplay = document.getElementById("autoplay");
const lastStep = Number(scrubber.max);
export const shownStep = () => Number(document.getElementById("steps").dataset.step);

let isLoading = false;
let timer;
let addressTimer;

/** The slider holds the step that is wanted. Steps passed while one loads are skipped. */
async function goTo(step) {
  scrubber.value = step;
  if (isLoading) return;
  isLoading = true;
  const wanted = scrubber.value;
  const slow = setTimeout(tell, SLOW_MS, "loading");
  const reply = await sendOnce(form, { step: wanted });
  clearTimeout(slow);
  isLoading = false;
  if (reply?.status !== 200 || !reply.isOurs) return stay(reply);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(showAddress, ADDRESS_REST_MS);
  if (scrubber.value !== wanted) goTo(scrubber.value);
}

function showAddress() {
  history.replaceState(null, "", `?step=${shownStep()}`);
}

/** The slider goes back to the cards. A refusal of ours has already said why. */
function stay(reply) {
  setPlaying(false);
  scrubber.value = shownStep();
  if (!reply?.isOurs) tell(reply ? "failed" : "replayOffline", { refusal: true });
}

function setPlaying(isPlaying) {
  autoplay.ariaPressed = String(isPlaying);
  clearInterval(timer);
  if (!isPlaying) return;
  if (shownStep() === lastStep) goTo(0);
  const start = shownStep();
  const playOn = () => {
    if (isLoading) return;
    if (isAtStop(start)) setPlaying(false);
    else goTo(shownStep() + 1);
  };
  timer = setInterval(
    playOn,
    document.documentElement.matches(".large-print") ? 2 * PAUSE_MS : PAUSE_MS,
  );
}

/** A review stops at the move that lost, unless it was started from there. */
function isAtStop(start) {
  const stop = Number(document.getElementById("strip")?.dataset.stop);
  return shownStep() === lastStep || (shownStep() === stop && stop !== start);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  setPlaying(false);
  const { id, value } = event.submitter;
  const stride = { previous: -1, next: 1 }[id];
  goTo(stride ? scrubber.valueAsNumber + stride : value);
});
scrubber.addEventListener("input", () => goTo(scrubber.value));
autoplay.addEventListener("click", () => setPlaying(autoplay.ariaPressed !== "true"));
