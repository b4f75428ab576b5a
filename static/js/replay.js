/* Stepping through a game, by button, key or slider, or by itself. */

import "./table/rearrange.js";
import "./table/shortcuts.js";

const PAUSE_MS = 650;

const form = document.getElementById("replay");
const scrubber = document.getElementById("scrubber");
const autoplay = document.getElementById("autoplay");
const lastStep = Number(scrubber.max);
const shownStep = () => Number(document.getElementById("notice").dataset.step);

let isLoading = false;
let timer;

/** The slider holds the step that is wanted. Steps passed while one loads are skipped. */
async function goTo(step) {
  scrubber.value = step;
  if (isLoading) return;
  isLoading = true;
  const wanted = scrubber.value;
  await htmx.ajax("GET", `${form.action}?step=${wanted}`, { source: form, swap: "none" });
  isLoading = false;
  history.replaceState(null, "", `?step=${shownStep()}`);
  if (scrubber.value !== wanted) goTo(scrubber.value);
}

function setPlaying(isPlaying) {
  autoplay.ariaPressed = String(isPlaying);
  clearInterval(timer);
  if (!isPlaying) return;
  if (shownStep() === lastStep) goTo(0);
  timer = setInterval(
    () => (shownStep() === lastStep ? setPlaying(false) : goTo(shownStep() + 1)),
    PAUSE_MS,
  );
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
