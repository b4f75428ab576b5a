/* A second tap would drop the reply that is on its way, and start the wait afresh. */

const GIVE_UP_MS = 10000;

let sentAt = -Infinity;

addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < GIVE_UP_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
addEventListener("pagehide", () => {
  sentAt = -Infinity;
});
