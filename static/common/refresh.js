/* Two rules for an element that asks for itself again, and so is marked `data-refreshes`. */

const refreshes = (element) => element.matches?.("[data-refreshes]");

// A hidden tab asks for nothing. As a filter in `hx-trigger` this would need eval.
document.addEventListener("htmx:before:request", (event) => {
  if (refreshes(event.target) && document.hidden) event.preventDefault();
});

// It stays as it is unless the reply holds it: an error does not, nor a hotel's sign-in page.
document.addEventListener("htmx:after:request", (event) => {
  const { target, detail } = event;
  if (refreshes(target) && !detail.ctx.text.includes(`id="${target.id}"`)) event.preventDefault();
});
