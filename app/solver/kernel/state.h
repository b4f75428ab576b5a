// The rules as a value, and a position packed for speed.

#pragma once

#include <stddef.h>

#include "cards.h"

enum { MOST_PILES = 8, MOST_RESERVES = 4, MOST_FOUNDATIONS = 8, LARGEST_DRAW = 8 };
enum { NO_BASE = 255, UNLIMITED = 255 };

// The policies of app/engine/rules.py, in the order that they have there.
enum { ALTERNATE_COLOURS, SAME_SUIT, ANY_SUIT };
enum { TOP_CARD, WHOLE_PILE, WHOLE_PILE_OR_TOP_CARD, ANY_TAIL };
enum { FREE, REFILLED, REFILLED_THEN_FROM_WASTE, RESERVE_THEN_WASTE };
enum { SHOWS_TOP, SHOWS_ALL, SHOWS_LAST };

typedef struct {
  uint8_t decks, piles, reserves;
  uint8_t build, runs, spaces, shows;
  uint8_t king_on_ace, pile_limit;
  uint8_t draw_size, draw_shrinks, carry_over, redeals;
} Rules;

// A position as Python hands it over.
typedef struct {
  Rules rules;
  uint8_t base, redeals_left, home[MOST_FOUNDATIONS];
  uint8_t pile_sizes[MOST_PILES], waste_size, stock_size, reserve_sizes[MOST_RESERVES];
  // In the order of those sizes. Each pile is bottom first, but the stock is top first.
  Card cards[MOST_CARDS];
} Layout;

// What no move changes. A reserve only shrinks, so a state need only know its size.
typedef struct {
  Rules rules;
  Card reserves[MOST_RESERVES][MOST_CARDS];
} Game;

// The talon is the waste and the stock as one row of cards. A draw moves only the cursor.
typedef struct {
  // How many cards of the row lie before it. The last of them is the top of the waste.
  uint8_t at;
  // The same number, unless the count carries over. Then the row is a ring, and the waste is
  // this many cards behind the cursor.
  uint8_t waste_size;
  uint8_t redeals_left;
} Cursor;

typedef struct {
  Cursor cursor;
  uint8_t base;
  // The size of each foundation. With two decks, a suit's longer one is among the first four.
  uint8_t home[MOST_FOUNDATIONS];
  uint8_t reserve_sizes[MOST_RESERVES];
  // The tableau piles lie one after another in `cards`, and then the talon. Each ends here.
  uint8_t ends[MOST_PILES + 1];
  Card cards[MOST_CARDS];
} State;

// False if the layout makes no sense. Everything else in the kernel relies on this check.
bool read_layout(const Layout *layout, bool may_have_unknown, Game *game, State *state);

void take_cards(State *state, int pile, int from, int count);
void put_cards(State *state, int pile, const Card *cards, int count);
// The reserve that would fill a space, or -1 if all are empty.
int largest_reserve(const State *state);

static inline int start_of(const State *state, int pile) {
  return pile ? state->ends[pile - 1] : 0;
}
static inline int size_of(const State *state, int pile) {
  return state->ends[pile] - start_of(state, pile);
}
static inline const Card *cards_of(const State *state, int pile) {
  return state->cards + start_of(state, pile);
}
static inline Card top_of(const State *state, int pile) {
  return state->cards[state->ends[pile] - 1];
}

// The talon is stored as the pile after the last that a game can have.
enum { TALON = MOST_PILES };

// The bytes of a state that are in use. Those after them need not be copied or kept.
static inline size_t bytes_in(const State *state) {
  return offsetof(State, cards) + state->ends[TALON];
}

static inline int cards_in_reserve(const State *state) {
  const uint8_t *sizes = state->reserve_sizes;
  return sizes[0] + sizes[1] + sizes[2] + sizes[3];
}
static inline int cards_home(const Rules *rules, const State *state) {
  return rules->decks * FACES - state->ends[TALON] - cards_in_reserve(state);
}
static inline bool is_won(const State *state) {
  return !state->ends[TALON] && !cards_in_reserve(state);
}

// For each suit, the size of its shorter foundation.
static inline const uint8_t *shorter_foundations(const Rules *rules, const State *state) {
  return state->home + (rules->decks - 1) * SUITS;
}
static inline int lowest_foundation(const Rules *rules, const State *state) {
  const uint8_t *sizes = shorter_foundations(rules, state);
  return least(least(sizes[0], sizes[1]), least(sizes[2], sizes[3]));
}

// The cards on four foundations of these sizes, and those that they take next.
static inline CardSet cards_on(const uint8_t sizes[SUITS], int base) {
  CardSet cards = 0;
  for (int suit = 0; suit < SUITS; suit++)
    cards |= (CLUBS << suit) & (only(sizes[suit] * SUITS) - 1);
  return raised(cards, base);
}
static inline CardSet next_on(const uint8_t sizes[SUITS], int base) {
  CardSet cards = 0;
  for (int suit = 0; suit < SUITS; suit++) cards |= only(sizes[suit] * SUITS + suit);
  return raised(cards & ALL_CARDS, base);
}
static inline CardSet wanted_cards(const Rules *rules, const State *state) {
  CardSet wanted = next_on(state->home, state->base);
  return rules->decks == 1 ? wanted : wanted | next_on(state->home + SUITS, state->base);
}

// The cards of the same ranks whose suits go with these in the tableau.
static inline CardSet matching_suits(const Rules *rules, CardSet cards) {
  if (rules->build == SAME_SUIT) return cards;
  // The suits are clubs, diamonds, hearts and spades: bits 0 and 3 of a rank are black.
  CardSet black = (cards | cards >> 3) & CLUBS, red = (cards >> 1 | cards >> 2) & CLUBS;
  return rules->build == ANY_SUIT ? (black | red) * 0xf : black * 0x6 | red * 0x9;
}

// A card that is built on is a host, and the card on it is its guest.
static inline CardSet guests_of(const Rules *rules, CardSet hosts) {
  return raised(matching_suits(rules, rules->king_on_ace ? hosts : hosts & ~ACES), RANKS - 1);
}
static inline CardSet hosts_of(const Rules *rules, CardSet guests) {
  return raised(matching_suits(rules, rules->king_on_ace ? guests : guests & ~KINGS), 1);
}

static inline bool refills(const Rules *rules) {
  return rules->spaces == REFILLED || rules->spaces == REFILLED_THEN_FROM_WASTE;
}

// How many cards at the bottom of a reserve of this size are face down.
static inline int face_down_in(const Rules *rules, int size) {
  if (rules->shows == SHOWS_ALL || size <= 1) return 0;
  return rules->shows == SHOWS_TOP ? size - 1 : size;
}

// Whether so many cards may go together from a tableau pile of this size to another.
static inline bool may_move(const Rules *rules, int count, int size) {
  if (rules->runs == WHOLE_PILE) return count == size;
  return count == 1 || rules->runs == ANY_TAIL || (count == size && rules->runs != TOP_CARD);
}

static inline int draw_size(const Rules *rules, Cursor cursor) {
  return rules->draw_size - (rules->draw_shrinks ? rules->redeals - cursor.redeals_left : 0);
}

// How many cards lie above one of their own suit that must go home first.
static inline int blockers_in(const Card *cards, int count, int base) {
  int lowest[SUITS] = {RANKS, RANKS, RANKS, RANKS}, blockers = 0;
  for (int index = 0; index < count; index++) {
    if (cards[index] == UNKNOWN) continue;
    int height = height_of(cards[index], base), suit = suit_of(cards[index]);
    blockers += height > lowest[suit];
    lowest[suit] = least(lowest[suit], height);
  }
  return blockers;
}
