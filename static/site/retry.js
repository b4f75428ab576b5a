/* The offline page stands at the address that was wanted, and loads it once the site answers. */

const EVERY_MS = 3000;
const PATIENCE_MS = 10_000;

async function retry() {
  const options = { method: "HEAD", signal: AbortSignal.timeout(PATIENCE_MS) };
  const reply = await fetch(location.href, options).catch(() => null);
  if (!reply || reply.status >= 500) return;
  // On a slow connection, another try would interrupt the load that this one starts.
  clearInterval(timer);
  if (location.pathname === document.body.dataset.ownAddress) location.replace(".");
  else location.reload();
}

const timer = setInterval(retry, EVERY_MS);
addEventListener("online", retry);
