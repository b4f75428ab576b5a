/* A preference is a class on the root element. It applies at once, and its form saves it behind. */

const root = document.documentElement;
const form = document.getElementById("preferences-form");
const inputs = form.querySelectorAll("label input");
const unsaved = document.getElementById("unsaved");

export const isOn = (option) => root.classList.contains(option);

function tintBrowser() {
  for (const meta of document.querySelectorAll("meta[name=theme-color]")) {
    meta.content = getComputedStyle(document.body).backgroundColor;
  }
}

function apply({ target }) {
  for (const input of inputs) root.classList.toggle(input.value, input.checked);
  tintBrowser();
  form.elements.changed.value += ` ${target.value}`;
  // A sample of what was just turned on.
  if (target.checked && ["sound", "vibration"].includes(target.value)) {
    document.dispatchEvent(new CustomEvent("feedback", { detail: "card" }));
  }
}

// Captured, so that it comes before htmx reads the form.
form.addEventListener("change", apply, { capture: true });

for (const failure of ["htmx:error", "htmx:response:error"]) {
  form.addEventListener(failure, () => {
    unsaved.textContent = unsaved.dataset.text;
  });
}

// At the table a language goes with the other choices, so that its reload loses none of them.
document.querySelector(".sheet .languages")?.addEventListener("submit", (event) => {
  event.preventDefault();
  form.elements.language.value = event.submitter.value;
  htmx.trigger(form.elements.language, "change");
});

// On a weak signal, a choice can be made before the scripts have come.
htmx.process(form);
const early = [...inputs].filter((input) => input.checked !== input.defaultChecked);
// In one request: the cookie of an earlier one, though cut off, could arrive last.
form.elements.changed.value = early.map((input) => input.value).join(" ");
if (early.length) htmx.trigger(early[0], "change");

root.classList.toggle("can-vibrate", "vibrate" in navigator);
tintBrowser();
