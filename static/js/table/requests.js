/* Sending one of the table's forms through htmx, until the server has answered. */

import { turn } from "./board.js";
import { showOffline, tell } from "./notices.js";

const TRY_AGAIN = new Set([502, 503, 504]);
const FIRST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 4000;

/**
 * Resolves to "done", "refused" (the reply has put the table right) or "failed" (it has not).
 * Sending again is safe: the server applies an action once for its step.
 */
export async function send(formId, values, signal) {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const reply = await post(document.getElementById(formId), values, signal);
    const isLost = !signal?.aborted && (!reply || TRY_AGAIN.has(reply.status));
    showOffline(isLost);
    if (!isLost) return reply ? outcomeOf(reply) : "done";
    await pauseUnlessBackOnline(pause);
    if (signal?.aborted) return "done";
  }
}

function outcomeOf(reply) {
  if (reply.status >= 400) {
    // A proxy's error page has no notice for us to show.
    if (!document.querySelector("#notice.refusal")) tell("failed", { refusal: true });
    return "failed";
  }
  const address = reply.headers.get("HX-Replace-Url");
  if (address) history.replaceState(null, "", address);
  return "refused" in turn() ? "refused" : "done";
}

/** `htmx.ajax` resolves even when the network fails, so its context has to tell. */
async function post(form, values, signal) {
  let context;
  const watch = ({ detail: { ctx } }) => {
    context = ctx;
    signal?.addEventListener("abort", () => ctx.request.abort());
  };
  form.addEventListener("htmx:before:request", watch, { once: true });
  // Not `form.action`, which a button named "action" shadows.
  await htmx.ajax("POST", form.getAttribute("action"), { source: form, values, swap: "none" });
  return context.status === "swapped" ? context.response : null;
}

function pauseUnlessBackOnline(ms) {
  return new Promise((resume) => {
    setTimeout(resume, ms);
    addEventListener("online", resume, { once: true });
  });
}
