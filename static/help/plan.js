/* Numbers a plan's cards, and keeps the plan on the table for as long as the player follows it. */

import { bringsTurn, cardWithId, mark, pileNamed, pileOf, turn } from "../play/table/board.js";

const notice = () => document.getElementById("notice");
const element = (name, properties) => Object.assign(document.createElement(name), properties);

/** A copy of the notice, which replies cannot change; the steps that are left; the game's step. */
let plan = null;

function follow() {
  const hasMoved = plan && plan.step !== turn().step;
  if (notice().querySelector(".plan")) plan = read(notice().cloneNode(true));
  else if (hasMoved && !advance()) plan = null;
  else if (hasMoved || (plan && !notice().hasChildNodes())) {
    notice().replaceChildren(...plan.words.cloneNode(true).childNodes);
  }
  for (const number of document.querySelectorAll(".plan-number")) number.remove();
  if (!plan) return;
  const [next] = plan.left;
  mark("shown", [cardWithId(next.card), pileNamed(next.to)]);
  if (!next.item.matches(":only-child")) plan.left.forEach(putNumber);
}

function read(words) {
  const left = [...words.querySelectorAll(".plan li")].map((item, index) => ({
    item,
    number: index + 1,
    card: item.dataset.moves,
    to: item.dataset.to ?? "s",
    sizes: item.dataset.sizes?.split(" "),
  }));
  return { words, left, step: turn().step };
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
  plan.words.querySelector(".trap")?.remove();
  if (!sizes?.length) {
    item.className = "done";
    item.setAttribute("aria-hidden", true);
    item.querySelector("button")?.toggleAttribute("disabled", true);
    plan.left.shift();
  }
  if (plan.left.length) offerDraws(plan.left[0]);
  return plan.left.length > 0;
}

function offerDraws({ item, sizes }) {
  const button = item.querySelector("button");
  if (!button) return;
  const count = sizes.length;
  button.disabled = false;
  button.value = `draw:${count}`;
  button.textContent = count > 1 ? button.textContent.replace(/\d+/, count) : button.dataset.once;
}

/** A card has the number of its next move. One in the stock gets it once it has come up. */
function putNumber({ card: id, number }) {
  const card = cardWithId(id ?? "draw");
  if (!card || card.querySelector(".plan-number")) return;
  card.append(element("span", { className: "plan-number", textContent: number }));
}

// A count that is out of date, or a double tap, would draw too far.
document.addEventListener("htmx:before:request", ({ target }) => {
  if (target.id !== "play") return;
  for (const button of notice().querySelectorAll(".plan button")) button.disabled = true;
});

// The notice's own link goes whenever its words do, and the numbers stay.
const href = new URL("plan.css", import.meta.url);
document.head.append(element("link", { rel: "stylesheet", href }));

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => bringsTurn(ctx) && follow());
follow();
