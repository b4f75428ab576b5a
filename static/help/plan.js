/* Numbers a plan's cards, and keeps the plan on the table for as long as the player follows it. */

import { bringsTurn, cardWithId, mark, pileNamed, pileOf, turn } from "../play/table/board.js";

const notice = () => document.getElementById("notice");

/** The notice's content, the steps that are left, and the game's step when they were. */
let plan = null;

function follow() {
  const list = notice().querySelector(".plan");
  if (list) plan = read(list);
  else if (plan && plan.step !== turn().step && !advance()) plan = null;
  for (const numbers of document.querySelectorAll(".plan-numbers")) numbers.remove();
  if (plan) show();
}

function read(list) {
  const left = [...list.children].map((item, index) => ({
    item,
    number: index + 1,
    card: item.dataset.moves,
    to: item.dataset.to ?? "s",
    sizes: item.dataset.sizes?.split(" "),
  }));
  return { words: [...notice().childNodes], left, step: turn().step };
}

/** False if the last action was not the plan's, or has ended it. */
function advance() {
  const [{ item, card, to, sizes }] = plan.left;
  if (sizes) {
    const drawn = sizes.indexOf(["s", "w"].map((name) => pileNamed(name).dataset.count).join("+"));
    if (drawn < 0) return false;
    sizes.splice(0, drawn + 1);
  } else if (pileOf(cardWithId(card)) !== pileNamed(to)) return false;
  plan.step = turn().step;
  plan.words = plan.words.filter((node) => !node.matches?.(".trap"));
  if (sizes?.length) return true;
  item.className = "done";
  item.setAttribute("aria-hidden", true);
  plan.left.shift();
  return plan.left.length > 0;
}

function show() {
  if (!notice().hasChildNodes()) notice().append(...plan.words);
  const [next] = plan.left;
  mark("shown", [cardWithId(next.card), pileNamed(next.to)]);
  if (!next.item.matches(":only-child")) plan.left.forEach(putNumber);
}

/** A card in the stock gets its number once it has come up. */
function putNumber({ card: id, number }) {
  const card = cardWithId(id ?? "draw");
  if (!card) return;
  const numbers = card.querySelector(".plan-numbers") ?? addTo(card, "plan-numbers");
  addTo(numbers, "plan-number").textContent = number;
}

const addTo = (parent, className) =>
  parent.appendChild(Object.assign(document.createElement("span"), { className }));

// The notice's own link goes whenever its words do, and the numbers stay.
const href = new URL("plan.css", import.meta.url);
document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => bringsTurn(ctx) && follow());
follow();
