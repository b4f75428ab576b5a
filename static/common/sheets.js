/* The sheets that are open: as popovers, or as dialogs where popovers.js stands in. */

export const openSheets = () => [...document.querySelectorAll(".sheet:is(:popover-open, [open])")];

export function closeSheets() {
  for (const sheet of openSheets()) sheet.hidePopover();
}
