/* The coach. It asks beside the queue of moves, so that no move ever waits for it. */

import { turn } from "../play/table/board.js";
import { hasUnsentMoves } from "../play/table/queue.js";

// A player who is tapping along is asked about once they pause.
const REST_MS = 250;
const RETRY_MS = 900;
const MOST_TRIES = 12;
const TIMEOUT_MS = 8000;

const word = document.getElementById("coach");
let askedAt;
let asking;
let timer;

/** To be called after each reply. A question that play has overtaken is dropped. */
export function watch() {
  const { step, status } = turn();
  const isOn = document.documentElement.classList.contains("coach") && status === "playing";
  if (!isOn || "blamed" in turn()) word.replaceChildren();
  if (step === askedAt) return;
  askedAt = step;
  clearTimeout(timer);
  asking?.abort();
  if (isOn && step !== "0") timer = setTimeout(ask, REST_MS, step, 1);
}

async function ask(step, tries) {
  if (hasUnsentMoves()) return retry(step, tries);
  asking = new AbortController();
  try {
    const reply = await fetch(document.getElementById("ask").getAttribute("action"), {
      method: "POST",
      body: new URLSearchParams({ step, question: "coach" }),
      signal: AbortSignal.any([asking.signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    if (reply.status === 202) return retry(step, tries);
    const text = await reply.text();
    // Anything else, such as the sign-in page of a hotel's network, is not the coach's word.
    if (reply.headers.has("Kabale-Coach") && step === askedAt) word.innerHTML = text.trim();
  } catch {
    retry(step, tries);
  }
}

function retry(step, tries) {
  if (step === askedAt && tries < MOST_TRIES) {
    timer = setTimeout(ask, RETRY_MS, step, tries + 1);
  }
}
