/* Marks the listed challenges with results that are new here. */

const KEY = `seen-challenges ${new URL(import.meta.url).pathname.split("/static/")[0]}`;
const MOST_REMEMBERED = 200;

/** For each challenge, the time of the newest result that this browser has shown. */
function seen() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return {};
  }
}

function rememberBoard() {
  const { challenge, newsAt } = document.getElementById("live-board")?.dataset ?? {};
  if (!challenge) return;
  const others = Object.entries(seen()).filter(([id]) => id !== challenge);
  const kept = [...others, [challenge, Number(newsAt)]].slice(-MOST_REMEMBERED);
  try {
    localStorage.setItem(KEY, JSON.stringify(Object.fromEntries(kept)));
  } catch {
    // Without storage, results only go on looking new.
  }
}

function markNews() {
  const known = seen();
  for (const link of document.querySelectorAll("[data-listed]")) {
    const { listed, newsAt } = link.dataset;
    link.querySelector(".news").hidden = Number(newsAt) <= (known[listed] ?? 0);
  }
}

document.addEventListener("htmx:after:swap", rememberBoard);
rememberBoard();
// Also when Back brings the page out of the browser's cache.
addEventListener("pageshow", markNews);
markNews();
