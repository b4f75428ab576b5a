/* Back can bring a page out of the browser's memory, just as it was left. */

// Changes whenever a form is sent that can make the device another player, or nobody.
const HANDOVER = "kabale-handover";

const whenShown = handover();

/** Storage throws where cookies are blocked, and there nobody can sign in. */
function handover(next) {
  try {
    if (next) localStorage.setItem(HANDOVER, next);
    return localStorage.getItem(HANDOVER);
  } catch {
    return null;
  }
}

function random() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

addEventListener("submit", ({ target }) => target.matches("[data-handover]") && handover(random()));

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  if (handover() === whenShown) {
    // Whoever comes back and presses a button means it anew.
    for (const field of document.getElementsByName("ticket")) field.value = random();
  } else {
    document.body.style.display = "none";
    // A reload would send again the form that the page answered.
    location.replace(location.pathname + location.search);
  }
});
