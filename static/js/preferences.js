/* A preference is a class on the root element. It applies at once, and is saved behind. */

const PATIENCE_MS = 8000;
const PAUSE_MS = 3000;

const root = document.documentElement;
const form = document.getElementById("options");
let language = "";
let saving;

export const isOn = (option) => root.classList.contains(option);

/** Each request holds every choice, so it takes the place of any that is still on its way. */
async function save() {
  saving?.abort();
  saving = new AbortController();
  const { signal } = saving;
  const reply = await fetch(form.action, {
    method: "POST",
    body: new URLSearchParams([...new FormData(form), ["language", language]]),
    redirect: "manual",
    keepalive: true,
    signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
  }).catch(() => null);
  if (signal.aborted) return;
  const isSaved = reply?.type === "opaqueredirect";
  const status = form.querySelector("[role=status]");
  status.textContent = isSaved ? "" : status.dataset.unsaved;
  if (!isSaved) setTimeout(() => signal.aborted || save(), PAUSE_MS);
  else if (language) location.reload();
}

function tintBrowser() {
  for (const meta of document.querySelectorAll("meta[name=theme-color]")) {
    meta.content = getComputedStyle(document.body).backgroundColor;
  }
}

form.addEventListener("change", ({ target }) => {
  for (const input of form.querySelectorAll("label input")) {
    root.classList.toggle(input.value, input.checked);
  }
  tintBrowser();
  save();
  // A sample of what was just turned on.
  if (target.checked && ["sound", "vibration"].includes(target.value)) {
    document.dispatchEvent(new CustomEvent("cue", { detail: "card" }));
  }
});

document.querySelector(".sheet .languages")?.addEventListener("submit", (event) => {
  event.preventDefault();
  language = event.submitter.value;
  save();
});

root.classList.toggle("can-vibrate", "vibrate" in navigator);
tintBrowser();
