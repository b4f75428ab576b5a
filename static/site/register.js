/* Installs the worker that keeps our page for when there is no connection. */

// Plain HTTP has no workers, and a browser that blocks cookies refuses them. The site needs none.
navigator.serviceWorker
  ?.register(document.getElementById("worker").dataset.address)
  .catch(() => {});
