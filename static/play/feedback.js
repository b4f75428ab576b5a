/* Sound and vibration, for those who have turned them on. */

import { isOn } from "../me/preferences.js";

const TICK_MS = 8;

const loadSounds = () => import("./sounds.js");
if (isOn("sound")) loadSounds();

document.addEventListener("feedback", async ({ detail: name }) => {
  // Before the first gesture a browser would hold a sound back, and play it late.
  if (navigator.userActivation && !navigator.userActivation.hasBeenActive) return;
  if (isOn("vibration")) navigator.vibrate?.(TICK_MS);
  if (isOn("sound")) (await loadSounds()).play(name);
});
