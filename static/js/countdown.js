/* Counts down from the server's figure, so that a wrong clock on the device does not matter. */

const countdown = document.getElementById("countdown");
const deadline = Date.now() + countdown.dataset.seconds * 1000;
const twoDigits = (number) => String(Math.floor(number) % 60).padStart(2, "0");

setInterval(() => {
  const seconds = Math.max(Math.round((deadline - Date.now()) / 1000), 0);
  const hours = Math.floor(seconds / 3600);
  countdown.textContent = `${hours}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}, 1000);
