/* A finish, a collect or a seek, shown card by card. It has happened already, so it can be cut short. */

import { board, bringsTurn, cardsIn, cardWithId, pileNamed, turn } from "./table/board.js";
import { at, feedback, paced, placeOf, reducedMotion, slideBack } from "./table/motion.js";

const LONGEST_MS = 3000;
const LONGEST_BEAT_MS = 90;
const FLIGHT_MS = 300;
// Long enough to read a card.
const LONGEST_FLICK_MS = 260;
const [WAITING, FLYING] = [10, 200];

let animations = [];

/** Resolves when the last card has landed. `before` is where the cards lay, by id. */
export function show(before) {
  const passed = [...document.getElementById("turn").children];
  if (passed.length > 1) flickPast(passed);
  return turn().flights && flyHome(before);
}

async function flyHome(before) {
  const steps = JSON.parse(turn().flights);
  if (reducedMotion.matches) return;
  const beat = Math.min(LONGEST_MS / steps.length, LONGEST_BEAT_MS);
  const own = steps.map((step, index) =>
    step ? fly(...step, before, index * beat, index) : draw(index * beat),
  );
  // The stock is still there for as long as it is drawn from.
  const draws = steps.lastIndexOf(null);
  if (draws >= 0) own.push(showBack(pileNamed("s"), pileNamed("s"), 0, draws * beat));
  own.forEach(paced);
  animations = own;
  board.classList.add("running");
  await Promise.allSettled(own.map((animation) => animation.finished));
  if (animations === own) board.classList.remove("running");
}

function fly(id, source, before, delay, index) {
  const [card, was] = [cardWithId(id), before.get(id)];
  const wasInView = was?.place && was.pile === pileNamed(source);
  const [from, to] = [wasInView ? was.place : placeOf(pileNamed(source)), placeOf(card)];
  const translate = at({ x: from.x - to.x, y: from.y - to.y });
  const zIndex = FLYING + index;
  for (const running of card.getAnimations()) running.cancel();
  const flight = card.animate(
    [
      { translate, zIndex: WAITING + (was?.depth ?? 0), opacity: wasInView ? 1 : 0 },
      { translate, zIndex, opacity: 1, offset: 0.001, easing: "ease-in-out" },
      { translate: "0 0", zIndex, opacity: 1 },
    ],
    { delay, duration: FLIGHT_MS, fill: "backwards" },
  );
  // Every fourth is heard, unless it was skipped.
  if (index % 4 === 3) flight.onfinish = () => animations.includes(flight) && feedback("card");
  return flight;
}

const draw = (delay) => showBack(pileNamed("s"), pileNamed("w"), delay);

function showBack(from, to, delay, duration) {
  const { slide, remove } = slideBack(placeOf(from), placeOf(to), delay, duration);
  slide.onfinish = remove;
  return slide;
}

/** Each card that a seek brought up lies on the waste for a moment. The turn holds their pictures. */
function flickPast(pictures) {
  skipFlights();
  const beat = Math.min(LONGEST_MS / pictures.length, LONGEST_FLICK_MS);
  const waste = cardsIn(pileNamed("w")).filter(placeOf);
  if (!waste.length) return;
  const to = at(placeOf(waste.at(-1)));
  const from = reducedMotion.matches ? to : at(placeOf(pileNamed("s")));
  const end = beat * pictures.length;
  const flicks = pictures.map((picture, index) => {
    const delay = index * beat;
    picture.classList.add("loose");
    picture.ariaHidden = "true";
    picture.style.opacity = 0;
    board.append(picture);
    const arrived = { translate: to, opacity: 1, offset: (0.3 * beat) / (end - delay) };
    const frames = [{ translate: from, opacity: 1 }, arrived, { ...arrived, offset: 1 }];
    const flick = picture.animate(frames, { delay, duration: end - delay });
    flick.onfinish = () => picture.remove();
    return flick;
  });
  animations = [...flicks, ...waste.map((card) => card.animate({ opacity: [0, 0] }, end))];
  animations.forEach(paced);
}

function skipFlights() {
  for (const animation of animations.splice(0)) {
    if (animation.playState === "running") animation.finish();
  }
}

// On the click, so that the tap which skips cannot land on what then appears.
addEventListener("click", skipFlights);
addEventListener("keydown", ({ repeat }) => repeat || skipFlights());
addEventListener("resize", skipFlights);
// A later move may take the card that the flicking hides.
addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (bringsTurn(ctx) && board.querySelector(".loose:not(.back)")) skipFlights();
});
