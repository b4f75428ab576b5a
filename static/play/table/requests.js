/* Sending a form through htmx: once, or until the server has answered. */

import { changesTable, turn } from "./board.js";
import { showConnection, tell } from "./notices.js";

export const SLOW_MS = 1200;
const FIRST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 4000;

/**
 * Resolves to "done", "refused" (the reply has put the table right) or "failed" (it has not).
 * Sending again is safe: the server changes a game once for each step.
 */
export async function send(formId, values, signal) {
  const slow = values.action && setTimeout(showConnection, SLOW_MS, "slow");
  let reply;
  for (
    let pause = FIRST_PAUSE_MS;
    !signal?.aborted;
    pause = Math.min(pause * 2, LONGEST_PAUSE_MS)
  ) {
    reply = await sendOnce(document.getElementById(formId), values, signal);
    clearTimeout(slow);
    if (signal?.aborted || isAnswer(reply)) break;
    showConnection("offline");
    await pauseUnlessWoken(pause, signal);
  }
  showConnection(null);
  return isAnswer(reply) ? outcomeOf(reply) : "done";
}

/** Not a timeout, a server that is away, or the sign-in page of a hotel's network. */
function isAnswer(reply) {
  if (!reply || reply.status === 408 || reply.status >= 502) return false;
  return reply.isOurs || reply.status !== 200;
}

function outcomeOf(reply) {
  if (reply.status >= 400) {
    if (!reply.isOurs) tell("failed", { refusal: true });
    return "failed";
  }
  const address = reply.headers.get("HX-Replace-Url");
  if (address) history.replaceState(null, "", address);
  return reply.isOurs && "refused" in turn() ? "refused" : "done";
}

/** Resolves to the reply, or to null if none came. One that `isOurs` has changed the page. */
export async function sendOnce(form, values, signal) {
  let context;
  const watch = ({ detail: { ctx } }) => {
    context = ctx;
    signal?.addEventListener("abort", () => ctx.request.abort());
  };
  form.addEventListener("htmx:before:request", watch, { once: true });
  // Not `form.action`, which a button named "action" shadows.
  await htmx.ajax(form.method, form.getAttribute("action"), { source: form, values, swap: "none" });
  // `htmx.ajax` resolves even when the network fails, so its context has to tell.
  if (context.status !== "swapped") return null;
  return { ...context.response, isOurs: changesTable(context) };
}

function pauseUnlessWoken(ms, signal) {
  return new Promise((resume) => {
    setTimeout(resume, ms);
    addEventListener("online", resume, { once: true });
    signal?.addEventListener("abort", resume);
  });
}
