/* A replay that follows the review as it is worked out, and marks the two moves. */

import { isBusy, shownStep } from "../play/replay.js";
import { cardWithId, mark, pileNamed } from "../play/table/board.js";
import { sendOnce } from "../play/table/requests.js";

const FIRST_PAUSE_MS = 200;
const PAUSE_MS = 1000;

const findings = () => document.getElementById("strip").dataset;
// Until the player steps about, the server chooses the position that matters most.
let hasStepped = new URLSearchParams(location.search).has("step");

function markMoves() {
  const { blamed, better } = findings();
  mark("blamed", [cardWithId(blamed)]);
  mark("shown", [better === "draw" ? pileNamed("s") : cardWithId(better)]);
}

async function follow() {
  if (!("working" in findings())) return;
  if (!isBusy()) {
    const overtaken = new AbortController();
    document.addEventListener("step", () => overtaken.abort(), { signal: overtaken.signal });
    const form = document.getElementById("work");
    const reply = await sendOnce(form, hasStepped ? { step: shownStep() } : {}, overtaken.signal);
    overtaken.abort();
    if (reply?.status === 200) document.getElementById("scrubber").value = shownStep();
    if (reply?.status >= 400 && reply.status < 500) return;
  }
  setTimeout(follow, PAUSE_MS);
}

document.addEventListener("step", () => {
  hasStepped = true;
});
document.addEventListener("htmx:after:swap", markMoves);
markMoves();
setTimeout(follow, FIRST_PAUSE_MS);
