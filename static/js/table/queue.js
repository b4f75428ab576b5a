/* Gestures wait here, in order, so that each is judged against the reply to the one before. */

import { tell } from "./notices.js";
import { send } from "./requests.js";

/**
 * A gesture has:
 * - `resolve()`, called at its turn. It returns `{ action, revert? }`, `{ question }` or nothing.
 * - `end(wasDropped)`, optional, called when it is over.
 */
const waiting = [];
let isBusy = false;
let question = null;

export const hasUnsentMoves = () => isBusy && !question;

export function enqueue(gesture) {
  // A move never waits for the solver.
  question?.abort();
  waiting.push(gesture);
  if (!isBusy) drain();
}

async function drain() {
  isBusy = true;
  try {
    while (waiting.length) {
      const gesture = waiting.shift();
      const request = gesture.resolve();
      const outcome = request ? await deliver(request) : "done";
      if (outcome === "failed") request.revert?.();
      gesture.end?.(false);
      if (outcome !== "done") for (const dropped of waiting.splice(0)) dropped.end?.(true);
    }
  } finally {
    isBusy = false;
  }
}

async function deliver(request) {
  if (request.action) return send("play", { action: request.action });
  // The player has already moved on.
  if (waiting.length) return "done";
  tell("thinking");
  question = new AbortController();
  const outcome = await send("ask", { question: request.question }, question.signal);
  if (question.signal.aborted) tell(null);
  question = null;
  return outcome;
}
