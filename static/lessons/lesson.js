/* Each step of a lesson is a place in the browser's history. When a lesson ends, Enter leads on. */

// On the window, so that it runs after the table has put the focus back on a card.
addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.hx.pushurl) history.pushState(null, "", ctx.hx.pushurl);
  document.getElementById("onward")?.focus();
});

// The address holds all that there is to know, so the table and the words cannot disagree.
addEventListener("popstate", () => location.reload());
