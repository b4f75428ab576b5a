/* For a browser without popovers, such as Safari 16. Each sheet is a dialog, so it opens as one. */

Object.assign(HTMLDialogElement.prototype, {
  showPopover() {
    if (!this.open) this.showModal();
  },
  hidePopover() {
    this.close();
  },
  togglePopover(isOpen = !this.open) {
    if (isOpen) this.showPopover();
    else this.hidePopover();
  },
});

// On the window, so that a page's own listeners can prevent it.
addEventListener("click", ({ target, x, y, defaultPrevented }) => {
  if (defaultPrevented) return;
  const button = target.closest("[popovertarget]");
  if (button) {
    document.getElementById(button.getAttribute("popovertarget")).togglePopover();
  } else if (target.matches(".sheet:not([popover=manual])")) {
    // A tap on the backdrop counts as one on its dialog.
    const { left, right, top, bottom } = target.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) target.close();
  }
});
