/* When a puzzle is solved, Enter leads on. */

// On the window, so that it runs after the table has put the focus back on a card.
addEventListener("htmx:after:swap", () => document.getElementById("onward")?.focus());
