/* What surrounds the cards: preferences, the clock, sound and vibration. */

import "./clock.js";
import { isOn } from "../me/preferences.js";
import "./slips.js";

const TICK_MS = 8;

const loadSounds = () => import("./sounds.js");
if (isOn("sound")) loadSounds();

document.addEventListener("cue", async ({ detail: name }) => {
  if (isOn("vibration") && navigator.userActivation.hasBeenActive) navigator.vibrate?.(TICK_MS);
  if (isOn("sound")) (await loadSounds()).play(name);
});

// A deal link becomes a game at its first move, after the ways back to it were rendered.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href*='back=']");
  if (!link) return;
  const address = new URL(link.href);
  address.searchParams.set("back", location.pathname + location.search);
  link.href = address;
});
