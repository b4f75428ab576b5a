/* Gestures wait here, in order, so that each is judged against the reply to the one before. */

import { turn } from "./board.js";
import { collectAfter } from "./collecting.js";
import { tell } from "./notices.js";
import { send } from "./requests.js";
import { keep } from "./unsent.js";

/**
 * Each entry has:
 * - `resolve()`, called at its turn. It returns `{ action, revert? }`, `{ question }`,
 *   `{ needs }`, `{ form, values }` or nothing.
 * - `end(wasDropped)`, optional, called when it is over.
 * - `gesture`, optional: plain data from which the next page can queue it again.
 * - `isNext`, optional: it completes the request under way, so it goes before all that wait.
 */
const waiting = [];
const CATCH_UP = { resolve: () => ({ catchUp: true }) };

let isBusy = false;
/** The request under way if it may change the game, and else the means to abort it. */
let sent = null;
let asking = null;

const isRewind = (request) => request?.question === "rewind";

export const hasUnsentMoves = () => isBusy && !asking;
export const isRewinding = () => isRewind(sent) || waiting.some(({ gesture }) => isRewind(gesture));

export function enqueue(entry) {
  // A move never waits for an answer that changes nothing.
  asking?.abort();
  if (entry.isNext) waiting.unshift(entry);
  else waiting.push(entry);
  if (isBusy) keepUnsent();
  else drain();
}

/** Fetch what was played elsewhere. A request under way brings that news by itself. */
export function catchUp() {
  if (!isBusy) enqueue(CATCH_UP);
}

function keepUnsent() {
  keep(sent && { sent, gestures: waiting.flatMap(({ gesture }) => gesture ?? []) });
}

async function drain() {
  isBusy = true;
  try {
    while (waiting.length) {
      const entry = waiting.shift();
      const request = entry.resolve();
      const isChange = request?.action || request?.form || isRewind(request);
      const outcome = request ? await (isChange ? change : ask)(request) : "done";
      if (outcome === "failed") request.revert?.();
      entry.end?.(false);
      if (outcome !== "done") for (const dropped of waiting.splice(0)) dropped.end?.(true);
      // An error can come after the move was stored.
      if (outcome === "failed" && isChange) waiting.push(CATCH_UP);
      collectAfter(request, outcome, waiting);
    }
  } finally {
    isBusy = false;
  }
}

/** Never aborted. A request from an earlier page brings the step that it was first sent with. */
async function change(request) {
  sent = { step: turn().step, ...request };
  keepUnsent();
  const { step, action, question, values, form = action ? "play" : "ask-rewind" } = sent;
  if (question) tell("thinking");
  const outcome = await send(form, action ? { step, action } : { step, ...values });
  sent = null;
  keepUnsent();
  return outcome;
}

async function ask({ question, needs }) {
  const form = question ? `ask-${question}` : needs ? "needs" : "catch-up";
  // The player has already moved on, or is at a deal link, where there is no game to catch up with.
  if (waiting.length || !document.getElementById(form)) return "done";
  asking = new AbortController();
  const { signal } = asking;
  if (question) tell("thinking");
  const outcome = await send(form, { step: turn().step, ...needs }, signal);
  if (question && signal.aborted) tell(null);
  asking = null;
  return outcome;
}
