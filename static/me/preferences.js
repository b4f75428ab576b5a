/* A preference is a class on the root element. It applies at once, and is saved behind. */

const PATIENCE_MS = 8000;
const PAUSE_MS = 3000;

const root = document.documentElement;
const form = document.getElementById("options");
/** The inputs that were changed here and are not saved yet. */
const unsaved = new Set();
let language = "";
let saving;

export const isOn = (option) => root.classList.contains(option);

/** Only what was changed here, since another tab may have saved other choices meanwhile. */
function changes() {
  const fields = new URLSearchParams({ language });
  for (const input of form.querySelectorAll("label input")) {
    if (unsaved.has(input) && input.checked) fields.append(input.name, input.value);
    if (!unsaved.has(input) && input.type === "checkbox") fields.append("untouched", input.value);
  }
  return fields;
}

/** Each request holds every unsaved choice, so it takes the place of any still on its way. */
async function save() {
  saving?.abort();
  saving = new AbortController();
  const { signal } = saving;
  const reply = await fetch(form.action, {
    method: "POST",
    body: changes(),
    redirect: "manual",
    keepalive: true,
    signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
  }).catch(() => null);
  if (signal.aborted) return;
  const isSaved = reply?.type === "opaqueredirect";
  const status = form.querySelector("[role=status]");
  status.textContent = isSaved ? "" : status.dataset.unsaved;
  if (!isSaved) return setTimeout(() => signal.aborted || save(), PAUSE_MS);
  unsaved.clear();
  if (language) location.reload();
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
  unsaved.add(target);
  save();
  // A sample of what was just turned on.
  if (target.checked && ["sound", "vibration"].includes(target.value)) {
    document.dispatchEvent(new CustomEvent("feedback", { detail: "card" }));
  }
});

document.querySelector(".sheet .languages")?.addEventListener("submit", (event) => {
  event.preventDefault();
  language = event.submitter.value;
  save();
});

root.classList.toggle("can-vibrate", "vibrate" in navigator);
tintBrowser();
