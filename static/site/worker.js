/* Answers with our own page when one cannot be fetched. It keeps nothing else, so nothing is stale. */

// The query names a release and a language, so a change of either installs the worker afresh.
const CACHE = location.href;
const PAGE = "offline.html";
const ITS_FILES = /[^"]*\/static\/\w+\/site\/(?:offline\.css|retry\.js)/g;

async function store() {
  const cache = await caches.open(CACHE);
  await cache.add(PAGE);
  const page = await (await cache.match(PAGE)).text();
  await cache.addAll(page.match(ITS_FILES));
  await skipWaiting();
}

/** Sites under other prefixes share the list of caches. */
async function forgetEarlier() {
  const ours = location.origin + location.pathname;
  for (const name of await caches.keys()) {
    if (name.startsWith(ours) && name !== CACHE) await caches.delete(name);
  }
}

const stored = (address) => caches.match(address, { cacheName: CACHE });

addEventListener("install", (event) => event.waitUntil(store()));
addEventListener("activate", (event) => event.waitUntil(forgetEarlier()));

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  // A form is left to the browser, which can send it again with all that was typed.
  if (method === "GET" && mode === "navigate") {
    event.respondWith(fetch(event.request).catch(() => stored(PAGE)));
  } else if (url.match(ITS_FILES)) {
    event.respondWith(stored(url).then((file) => file ?? fetch(event.request)));
  }
});
