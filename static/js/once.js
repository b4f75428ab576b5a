/* Sends a page's forms once. A newcomer's double tap would otherwise make two players. */

const GIVE_UP_MS = 10000;

let sentAt = -Infinity;

addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < GIVE_UP_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
addEventListener("pagehide", () => {
  sentAt = -Infinity;
});
