/* After a win, copies of the cards leap off the foundations. */

import { board, cardsIn, pictureOf, pileOf } from "./table/board.js";
import { feedback, reducedMotion } from "./table/motion.js";

const ARC_POINTS = 24;

export function celebrate() {
  feedback("win");
  if (reducedMotion.matches) return;
  for (const card of cardsIn(board)) {
    const pile = pileOf(card);
    const fromTop = cardsIn(pile).reverse().indexOf(card);
    const copy = pictureOf(card);
    copy.classList.add("loose");
    copy.ariaHidden = "true";
    copy.style.visibility = "hidden";
    board.append(copy);
    const timing = { duration: 1700, delay: 600 + fromTop * 190 + Math.random() * 160 };
    copy.animate(arc(pile.getBoundingClientRect()), timing).onfinish = () => copy.remove();
  }
}

function arc({ x, y }) {
  const drift = (Math.random() * 1.4 - 0.2) * innerWidth - x;
  const toss = innerHeight * (0.2 + Math.random() * 0.5);
  const spin = (Math.random() - 0.5) * 540;
  return Array.from({ length: ARC_POINTS + 1 }, (_, point) => {
    const time = point / ARC_POINTS;
    const fall = (innerHeight * 1.2 + toss) * time ** 2 - toss * time;
    return {
      translate: `${x + drift * time}px ${y + fall}px`,
      rotate: `${spin * time}deg`,
      visibility: "visible",
    };
  });
}
