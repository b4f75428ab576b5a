// How promising a state is to a player who does not know all the cards.

#pragma once

#include "guide.h"

// The promise is a sum of these features, each times its weight. Higher is better.
//
// A card plays "now" if a foundation or a tableau card takes it. It plays "next" or "soon" if one
// talon card or two must be played first, and "later" if up to four must.
#define PROMISE_FEATURES(FEATURE) \
  FEATURE(card_home) \
  FEATURE(lowest_foundation) \
  FEATURE(highest_foundation) \
  /* The tableau. Heights count ranks from the base. */ \
  FEATURE(first_space) \
  FEATURE(space) \
  FEATURE(space_without_reserve) \
  FEATURE(lone_card) \
  FEATURE(pile_blocker) \
  FEATURE(bottom_height) \
  FEATURE(top_height) \
  FEATURE(pile_clears_now) \
  FEATURE(pile_clears_next) \
  FEATURE(pile_clears_soon) \
  FEATURE(pile_clears_later) \
  FEATURE(any_pile_clears) \
  FEATURE(bottom_without_host) \
  /* The reserves' known cards. */ \
  FEATURE(reserve_card) \
  FEATURE(reserve_pile) \
  FEATURE(reserve_height) \
  FEATURE(reserve_blocker) \
  FEATURE(reserve_without_host) \
  FEATURE(top_plays_now) \
  FEATURE(top_plays_next) \
  FEATURE(top_plays_soon) \
  FEATURE(top_plays_later) \
  FEATURE(buried_plays_now) \
  FEATURE(buried_plays_later) \
  /* The share of the unknown cards, in eighths, and what plays at all while there is no space. */ \
  FEATURE(unknown_plays_now) \
  FEATURE(unknown_plays_next) \
  FEATURE(unknown_plays_soon) \
  FEATURE(unknown_plays_later) \
  FEATURE(unknown_plays_without_space) \
  FEATURE(unknown_without_host) \
  FEATURE(unknown_height) \
  /* The talon. It is even if whole draws use it up, so that the same cards keep coming. */ \
  FEATURE(talon_card) \
  FEATURE(talon_height) \
  FEATURE(talon_is_even) \
  FEATURE(talon_is_nearly_even) \
  FEATURE(talon_without_host) \
  FEATURE(within_reach) \
  FEATURE(within_reach_plays) \
  FEATURE(none_within_reach_plays) \
  FEATURE(talon_plays_now) \
  FEATURE(talon_plays_later) \
  /* Only where passes are limited. In a pair, one waste card plays straight after its neighbour. \
   */ \
  FEATURE(turns_the_stock) \
  FEATURE(redeal) \
  FEATURE(waste_card) \
  FEATURE(waste_blocker) \
  FEATURE(waste_rises) \
  FEATURE(pair_going_down) \
  FEATURE(pair_going_up) \
  FEATURE(last_waste_card) \
  FEATURE(last_waste_height) \
  FEATURE(last_waste_blocker) \
  FEATURE(last_waste_plays)

typedef struct {
  PROMISE_FEATURES(AS_FIELD)
} PromiseWeights;

// `unknown` are the cards that the player has yet to see, told from those that they have.
int32_t promise_of(const PromiseWeights *weights, const Game *game, const State *state,
                   CardSet unknown);
