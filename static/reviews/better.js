/* The better line plays by itself once there has been time to read, unless the player acts first. */

import "../play/replay.js";
import "../reasons/marks.js";

const MS_A_LETTER = 35;

const why = document.getElementById("why");
if ("playsByItself" in why.dataset) {
  const play = () => document.getElementById("autoplay").click();
  const timer = setTimeout(play, why.querySelector(".reason").textContent.length * MS_A_LETTER);
  for (const name of ["click", "input"]) addEventListener(name, () => clearTimeout(timer));
}
