// A quick proof of loss in the last pass: the waste is buried too deep to be dug out.
//
// The waste can then leave only from the top. Think of the moment when one of its cards has just
// been played. A card is stuck if it cannot have gone home by then, because a lower card of its
// suit still lies in the waste. Every stuck card that is in the tableau now, or above that card, or
// has been drawn since, must then be in the tableau. If they cannot be made into as few runs as
// there are piles, that moment never comes.

#include "search.h"

// The cards that matter at such a moment.
typedef struct {
  // Those that must be in the tableau, those that could be, and the one that is on top of a pile.
  CardSet needed, usable, played;
} Moment;

// The fewest runs that can hold the needed cards of one cycle of kinds, such as black kings, red
// queens and so on. It walks down the cycle and keeps as many runs going as there are cards for.
// The first lap only finds out how many can come round, which is none where a kind has no cards.
static int runs_in_cycle(const Rules *rules, Moment moment, int suits, CardSet gaps) {
  static const uint8_t BITS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  int flip = rules->build == ALTERNATE_COLOURS ? 0xf : 0, going = MOST_PILES, started = 0;
  int shift = gaps ? rank_of(first_of(gaps)) * SUITS : 0;
  if (gaps && !(gaps >> shift & suits)) suits ^= flip;
  for (int lap = gaps ? 1 : 2; lap; lap--) {
    started = 0;
    for (int step = flip ? 2 * RANKS : RANKS; step; step--, suits ^= flip) {
      int needed = BITS[moment.needed >> shift & suits];
      started += most(needed - going, 0);
      going = least(most(going, needed), BITS[moment.usable >> shift & suits]);
      going = shift || rules->king_on_ace ? going - BITS[moment.played >> shift & suits] : 0;
      shift = (shift ? shift : FACES) - SUITS;
    }
  }
  return started;
}

static bool can_come(const Rules *rules, Moment moment) {
  if (count_of(moment.needed) <= rules->piles) return true;
  CardSet gaps = ALL_CARDS & ~matching_suits(rules, matching_suits(rules, moment.usable));
  if (rules->build != SAME_SUIT)
    return runs_in_cycle(rules, moment, rules->build == ANY_SUIT ? 0xf : 0x9, gaps) <= rules->piles;
  int runs = 0;
  for (int suit = 0; suit < SUITS; suit++)
    runs += runs_in_cycle(rules, moment, 1 << suit, gaps & CLUBS << suit);
  return runs <= rules->piles;
}

static CardSet higher_in_suit(Card card, int base) {
  CardSet above = ~(only((height_of(card, base) + 1) * SUITS) - 1);
  return raised(CLUBS << suit_of(card) & above, base);
}

// Where only whole piles move, a stuck card also holds fast those that it lies on.
static CardSet with_those_held(const Rules *rules, const State *state, CardSet stuck) {
  for (CardSet before = 0; rules->runs == WHOLE_PILE && stuck != before;) {
    before = stuck;
    for (int pile = 0; pile < rules->piles; pile++)
      for (int at = state->ends[pile] - 1; at > start_of(state, pile); at--) {
        Card under = state->cards[at - 1];
        if (has(stuck, state->cards[at]) && !has(stuck, under))
          stuck |= only(under) | higher_in_suit(under, state->base);
      }
  }
  return stuck;
}

// `outside` are the cards of the tableau and the reserves, and `dug` those that have left the
// talon.
static Moment moment_of(const Rules *rules, CardSet tableau, CardSet outside, CardSet dug,
                        CardSet stuck, CardSet played) {
  Moment moment = {(tableau | dug) & stuck, outside | dug, played};
  if (rules->spaces == FREE || tableau == outside) return moment;
  // A talon card that no run leads down to needs a space, which the reserves have first call on.
  CardSet reached = outside;
  for (CardSet more; (more = guests_of(rules, reached) & dug & ~reached);) reached |= more;
  if (moment.needed & ~reached) moment.needed |= outside & stuck;
  return moment;
}

bool is_waste_buried(const Game *game, const State *state) {
  const Rules *rules = &game->rules;
  // With two decks, a card need not wait for the one in the waste.
  if (state->cursor.redeals_left || rules->decks > 1 || state->base == NO_BASE) return false;
  const Card *talon = cards_of(state, TALON);
  int drawn = state->cursor.at, size = size_of(state, TALON);
  // For each card of the waste, those that are stuck until after it has been played.
  CardSet stuck[FACES + 1], tableau = 0, dug = 0;
  stuck[0] = 0;
  for (int place = 1; place < drawn; place++) {
    CardSet more = stuck[place - 1] | higher_in_suit(talon[place - 1], state->base);
    stuck[place] = more == stuck[place - 1] ? more : with_those_held(rules, state, more);
  }
  CardSet outside = ALL_CARDS & ~cards_on(state->home, state->base);
  for (int place = 0; place < size; place++) outside &= ~only(talon[place]);
  for (int index = 0; index < start_of(state, TALON); index++) tableau |= only(state->cards[index]);

  // The moments come from the top of the waste down. More cards are drawn only if one needs them.
  for (int place = drawn - 1; place > 0; place--) {
    CardSet played = only(talon[place]);
    dug |= played;
    if (!(stuck[place] & played)) continue;
    while (!can_come(rules, moment_of(rules, tableau, outside, dug, stuck[place], played))) {
      if (drawn == size) return true;
      dug |= only(talon[drawn++]);
    }
  }
  return false;
}
