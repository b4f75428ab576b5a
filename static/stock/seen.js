/* The seen stock: opening it, drawing to a card, and looking ahead. It loads when first opened. */

import {
  board,
  bringsTurn,
  cardWithId,
  mark,
  pileNamed,
  pileOf,
  turn,
} from "../play/table/board.js";
import { press, tap } from "../play/table/hand.js";
import { enqueue } from "../play/table/queue.js";

// A mouse that is only passing over the cards changes no marks.
const REST_MS = 200;

const panel = () => document.getElementById("seen-stock");
const tiles = (selector = "") => [...board.querySelectorAll(`.tile${selector}`)];
const tileAt = ({ target }) => target.closest("button.tile");
const toggle = document.getElementById("stock-switch");

let resting;

if (!panel()) {
  const href = new URL("seen.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}

/** It goes through the queue, so that each reply comes from before the change or after it. */
export function setOpen(isOpen) {
  showAs(isOpen);
  if (isOpen && !panel()) {
    board.insertAdjacentHTML("beforeend", '<section id="seen-stock" class="seen" tabindex="-1">');
    panel().textContent = document.getElementById("phrases").dataset.loading;
  }
  const back = () => document.getElementById("forms").dataset.address;
  enqueue({
    resolve: () => ({ form: "switch-stock", values: { is_open: isOpen, back: back() } }),
    end() {
      if (toggle.ariaExpanded === "false") panel()?.remove();
      else if (!panel()?.dataset.asOf && isOpen) close();
      else if (isOpen) panel().focus({ preventScroll: true });
    },
  });
}

function showAs(isOpen) {
  if (!isOpen && panel()?.contains(document.activeElement)) toggle.focus();
  document.body.classList.toggle("shows-stock", isOpen);
  toggle.setAttribute("aria-expanded", isOpen);
  toggle.value = !isOpen;
}

function close() {
  showAs(false);
  panel()?.remove();
}

/** Marks what would come up once this card is played. With none, the marks are of the present. */
function pointAt(tile) {
  clearTimeout(resting);
  const then = tile?.dataset.then ?? "";
  const marked = (digits) => tiles().filter((_, place) => digits.includes(then[place]));
  mark("pointed", tile?.hasAttribute("aria-describedby") ? [tile] : []);
  mark("asked", []);
  mark("ahead", then ? [panel()] : []);
  mark("would-come-up", marked(["1", "2"]));
  mark("would-play", marked(["2"]));
}

board.addEventListener("click", (event) => {
  // It ended a hold.
  if (event.defaultPrevented) return;
  const tile = tileAt(event);
  if (!tile) return pointAt(null);
  event.preventDefault();
  // A redeal cannot be had again, so it takes a second tap. A key or a screen reader was told first.
  const mustAsk = event.detail && Number(tile.dataset.redeals) && !tile.matches(".asked");
  if (mustAsk || tile.ariaDisabled) {
    pointAt(tile);
    return mark("asked", [tile]);
  }
  pointAt(null);
  if (!tile.value) return playFromWaste(tile);
  mark("chosen", [tile]);
  press({ tile: tile.id, redeals: tile.dataset.redeals });
});

/** Until the reply comes, the tile of a card that has just been played is still there. */
function playFromWaste(tile) {
  const card = cardWithId(tile.id.replace("seen-", "c"));
  if (pileOf(card) === pileNamed("w")) tap(pileNamed("w"), card);
}

// The marks stay when the finger lifts, since it covers some. Holding that card again is a slow tap.
board.addEventListener("hold", (event) => {
  const tile = tileAt(event);
  if (!tile?.dataset.then || tile.matches(".pointed")) return;
  event.preventDefault();
  pointAt(tile);
});

board.addEventListener("pointerover", (event) => {
  if (event.pointerType === "touch") return;
  const tile = tileAt(event);
  clearTimeout(resting);
  if (!tile) pointAt(null);
  else if (!tile.matches(".pointed")) resting = setTimeout(pointAt, REST_MS, tile);
});
board.addEventListener(
  "pointerleave",
  ({ pointerType }) => pointerType === "touch" || pointAt(null),
);

board.addEventListener("focusin", (event) => {
  if (event.target.matches(":focus-visible")) pointAt(tileAt(event));
});
board.addEventListener("focusout", ({ target }) => target.matches(".pointed") && pointAt(null));

board.addEventListener("keydown", (event) => {
  if (event.key === "Escape") pointAt(null);
  const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!way || event.altKey || event.metaKey || !panel()?.contains(event.target)) return;
  // Elsewhere the arrows go from pile to pile.
  event.preventDefault();
  event.stopPropagation();
  const all = tiles(":is(button)");
  const from = tileAt(event) ?? tiles(".top")[0];
  const onward =
    way > 0 ? all.slice(all.indexOf(from) + 1) : all.slice(0, all.indexOf(from)).reverse();
  const isVertical = ["ArrowUp", "ArrowDown"].includes(event.key);
  const isInLine = ({ offsetLeft }) =>
    Math.abs(offsetLeft - from.offsetLeft) < from.offsetWidth / 2;
  (onward.find((tile) => !from || !isVertical || isInLine(tile)) ?? from)?.focus();
});

/** Tab stops only at the cards that matter most, and a long stock shows the waste's top card. */
function settle() {
  for (const tile of tiles(":is(button):not(.top, .fits:not(.dim))")) tile.tabIndex = -1;
  const [top] = tiles(".top");
  const list = top?.parentElement;
  if (!list) return;
  const below = top.getBoundingClientRect().top - list.getBoundingClientRect().top;
  if (below < 0 || below > list.clientHeight - 2 * top.offsetHeight) list.scrollTop += below - 2;
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  const asOf = bringsTurn(ctx) && panel()?.dataset.asOf;
  if (!asOf) return;
  // Another tab has closed it, so replies no longer bring it.
  if (asOf !== turn().step) return close();
  settle();
});
settle();
