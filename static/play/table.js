/* The table's entry point: its buttons, and what follows a reply. */

import "./double_taps.js";
import "./table/clock.js";
import "./table/keyboard.js";
import "./table/pointer.js";
import { closeSheets } from "../common/sheets.js";
import { bringsTurn, cardWithId, mark, pileNamed, turn } from "./table/board.js";
import { press, resume } from "./table/hand.js";
import { tell } from "./table/notices.js";
import { catchUp, hasUnsentMoves } from "./table/queue.js";

let status = turn().status;
let flights;

// Not needed before a move. If it does not come, the cards just go to their places.
document.addEventListener("htmx:before:request", ({ target }) => {
  if (target.id === "play") flights ??= import("./flights.js").catch(() => null);
});

// Without this script the same buttons submit their forms, and the page is loaded again.
document.addEventListener("submit", (event) => {
  if (!event.submitter?.matches("[form=play], [name=question]")) return;
  event.preventDefault();
  closeSheets();
  const { name, value, ariaDisabled } = event.submitter;
  // While moves are on their way, there may be more to undo than the button knows.
  if (ariaDisabled !== "true" || hasUnsentMoves()) press({ [name]: value });
});

// A result must not become final while some of its moves are still on their way.
document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-final]") || !hasUnsentMoves()) return;
  event.preventDefault();
  closeSheets();
  tell("slow");
});

document.addEventListener("htmx:after:swap", async ({ detail: { ctx } }) => {
  if (!bringsTurn(ctx)) return;
  document.getElementById("undo")?.setAttribute("aria-disabled", !("canUndo" in turn()));
  document.getElementById("redo")?.setAttribute("aria-disabled", !("canRedo" in turn()));
  mark("shown", [cardWithId(turn().shownCard), pileNamed(turn().shownPile)]);
  mark("blamed", [cardWithId(turn().blamed)]);
  const hasJustWon = turn().status === "won" && status !== "won";
  status = turn().status;
  const { step } = turn();
  const landed = flights?.then((loaded) => turn().step === step && loaded?.show(ctx.cardsBefore));
  if (!hasJustWon) return;
  const celebration = import("./celebration.js");
  await landed;
  document.getElementById("won").focus();
  (await celebration).celebrate();
});

document.getElementById("switch-stock")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const isOpen = event.submitter.value === "true";
  import("../stock/seen.js").then(
    ({ setOpen }) => setOpen(isOpen),
    () => tell("failed", { refusal: true }),
  );
});

// A deal link becomes a game at its first move, after the ways back to it were rendered.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href*='back=']");
  if (!link) return;
  const address = new URL(link.href);
  address.searchParams.set("back", location.pathname + location.search);
  link.href = address;
});

// The game may have gone on in another tab or on another device.
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
addEventListener("focus", catchUp);

if (["#unproven", "#unrated"].includes(location.hash)) {
  tell(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
}

resume();
