/** Copies the text, which must be selected on the page. Resolves to whether that worked. */
export async function copySelection(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Over plain HTTP there is no clipboard API, but the selection can still be copied.
    return document.execCommand("copy");
  }
}
