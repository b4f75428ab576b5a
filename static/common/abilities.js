/* Runs before any other script, and settles whether this browser gets them. It must parse in all. */

{
  const { dataset, src } = document.currentScript;
  const add = (name, properties) =>
    document.head.appendChild(Object.assign(document.createElement(name), properties));

  if (CSS.supports(dataset.needed)) {
    document.documentElement.dataset.scripted = "";
    if (!("popover" in HTMLElement.prototype)) {
      add("script", { src: src.replace("abilities", "popovers"), type: "module" });
    }
  } else {
    // An older one gets the site as it is without JavaScript, and not a table that half works.
    add("meta", { httpEquiv: "Content-Security-Policy", content: "script-src 'none'" });
    addEventListener("DOMContentLoaded", () => {
      for (const part of Array.from(document.querySelectorAll("noscript"))) {
        part.outerHTML = part.textContent;
      }
    });
  }
}
