// A hop is one move of a card or a run, together with the draws that it takes to reach the card.

#pragma once

#include "state.h"

// Where a hop starts or ends. The tableau piles and the talon come before these.
enum { FIRST_RESERVE = TALON + 1, HOME = FIRST_RESERVE + MOST_RESERVES, NOWHERE };

typedef struct {
  // The card that moves, with the `count - 1` that lie on it. A hop that only draws has none,
  // and goes from NOWHERE to NOWHERE.
  Card card;
  uint8_t source, target, count;
  // The draws that come first, and where they leave the cursor.
  uint8_t draws;
  Cursor cursor;
} Hop;

// Each card can go to a space, each pile takes eight cards at most, and so do the foundations
// twice.
enum { MOST_HOPS = MOST_CARDS + 8 * MOST_PILES + 2 * MOST_FOUNDATIONS + 1 };

typedef struct {
  int count;
  // Whether its one hop sends a safe card home, so that nothing else need be thought of.
  bool is_forced;
  Hop hops[MOST_HOPS];
} Hops;

typedef enum { WORTH_TRYING, EVERY_HOP, WITHOUT_DRAWS } Listing;

void list_hops(const Game *game, const State *state, Listing listing, Hops *found);
void make_hop(const Game *game, State *state, Hop hop);

// Makes one draw in a talon of that size. False if the rules allow none.
static inline bool draw(const Rules *rules, int size, Cursor *cursor) {
  int turned = least(draw_size(rules, *cursor), size - cursor->waste_size);
  if (rules->carry_over) {
    if (turned < rules->draw_size) cursor->waste_size = 0, turned = least(rules->draw_size, size);
    cursor->at += cursor->at + turned > size ? turned - size : turned;
    cursor->waste_size += turned;
  } else if (turned) {
    cursor->at = cursor->waste_size += turned;
  } else {
    if (!cursor->redeals_left) return false;
    cursor->at = cursor->waste_size = 0;
    cursor->redeals_left -= cursor->redeals_left != UNLIMITED;
  }
  return size > 0;
}

// A hop that has yet to make its draws.
static inline Hop drawing(const State *state) {
  return (Hop){.source = NOWHERE, .target = NOWHERE, .cursor = state->cursor};
}

static inline bool is_from_reserve(Hop hop) {
  return hop.source >= FIRST_RESERVE && hop.source < HOME;
}
static inline bool empties_a_pile(const State *state, Hop hop) {
  return hop.source < TALON && hop.count == size_of(state, hop.source);
}
static inline bool fills_a_space(const State *state, Hop hop) {
  return hop.target < TALON && !size_of(state, hop.target);
}
static inline int moves_in(Hop hop) { return hop.draws + (hop.count > 0); }

// The engine's moves, for Python to read. A draw goes from NOWHERE to NOWHERE.
enum { LONGEST_LINE = 5000 };
typedef struct {
  int32_t length;
  struct {
    uint8_t source, target, count;
  } moves[LONGEST_LINE];
} Line;

// Adds the hop's moves to the line. False if they do not fit.
bool spell_out(Hop hop, Line *line);
