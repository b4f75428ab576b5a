/* Keeps an open board fresh, and marks the listed challenges with results that are new here. */

const REFRESH_MS = 10000;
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

function remember({ challenge, newsAt }) {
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

class LiveBoard extends HTMLElement {
  connectedCallback() {
    remember(this.firstElementChild.dataset);
    this.timer = setInterval(this.refresh, REFRESH_MS);
    document.addEventListener("visibilitychange", this.refresh);
  }

  disconnectedCallback() {
    clearInterval(this.timer);
    document.removeEventListener("visibilitychange", this.refresh);
  }

  refresh = async () => {
    if (document.hidden) return;
    const html = await fetch(this.dataset.address, { signal: AbortSignal.timeout(REFRESH_MS) })
      .then((reply) => reply.ok && reply.text())
      .catch(() => null);
    const fresh = html && document.createRange().createContextualFragment(html);
    // Without a connection the board stays as it is. So it does if nothing is new, to keep the focus.
    const board = fresh?.querySelector?.("[data-challenge]");
    if (!board || board.isEqualNode(this.firstElementChild)) return;
    this.replaceChildren(board);
    remember(board.dataset);
  };
}

customElements.define("live-board", LiveBoard);
// Also when Back brings the page out of the browser's cache.
addEventListener("pageshow", markNews);
markNews();
