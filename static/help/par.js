/* After a win on a deal that the server had not proved, it is asked to find par. */

const PATIENCE_MS = 12_000;

export async function fetchPar(line) {
  const { address } = line.dataset;
  delete line.dataset.address;
  const request = { method: "POST", signal: AbortSignal.timeout(PATIENCE_MS) };
  // With no answer there is no par to show, and the next visit asks again.
  line.innerHTML = await fetch(address, request)
    .then((reply) => (reply.ok && !reply.redirected ? reply.text() : ""))
    .catch(() => "");
}
