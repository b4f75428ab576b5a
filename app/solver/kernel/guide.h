// Which hops look best. This only orders a search, so it can never make a verdict wrong.

#pragma once

#include "hops.h"

// A hop's cost is a sum of these features, each times its weight. Lower is better.
// The list is written once, and FEATURE stands for what is done with each name.
#define GUIDE_FEATURES(FEATURE) \
  /* For each of these in the state. A blocker lies above a lower card of its own suit. */ \
  FEATURE(reserve_card) \
  FEATURE(talon_card) \
  FEATURE(card_home) \
  FEATURE(lowest_foundation) \
  FEATURE(space) \
  FEATURE(pile_blocker) \
  /* For each doubling of the number of hops to choose from. */ \
  FEATURE(choices) \
  /* For the kind of hop. One from a pile in sight to a foundation costs nothing. A foothold */ \
  /* is a card from which a short run could be built down to a reserve's top or a whole pile. */ \
  FEATURE(talon_to_foundation) \
  FEATURE(talon_to_host) \
  FEATURE(talon_to_foothold) \
  FEATURE(talon_to_tableau) \
  FEATURE(from_reserve) \
  FEATURE(whole_pile) \
  FEATURE(tail) \
  FEATURE(into_space) \
  FEATURE(drawing) \
  /* For each rank by which a card that goes home is above the lowest foundation. */ \
  FEATURE(ahead) \
  /* For each rank by which a card that fills a space is above the base. */ \
  FEATURE(height_in_space) \
  /* For a talon card: each place further along, each draw, if a hop ago it was on offer, and */ \
  /* if the card under it can then go home, or be built. */ \
  FEATURE(talon_place) \
  FEATURE(draw) \
  FEATURE(passed_over) \
  FEATURE(uncovers_wanted) \
  FEATURE(uncovers_guest) \
  /* For each doubling of the times that the search has met the same thing. */ \
  FEATURE(same_hop) \
  FEATURE(same_foundations) \
  FEATURE(same_exposed_cards) \
  FEATURE(same_talon) \
  /* Only where passes are limited. */ \
  FEATURE(redeal) \
  FEATURE(waste_card) \
  FEATURE(last_waste_card) \
  FEATURE(low_waste_card) \
  FEATURE(waste_blocker)

#define AS_FIELD(name) int32_t name;
typedef struct {
  GUIDE_FEATURES(AS_FIELD)
} GuideWeights;

// Small enough that no sum of weights overflows.
enum { LARGEST_WEIGHT = 1 << 15 };

enum { TALLIES = 1 << 15 };
typedef struct {
  GuideWeights weights;
  // How often the search has met each thing, by its hash. Two that share a tally do little harm.
  uint32_t times_met[TALLIES];
} Guide;

// `passed_over` are the talon cards that could have been played a hop earlier.
void price_hops(Guide *guide, const Game *game, const State *state, const Hops *hops,
                CardSet passed_over, int32_t costs[]);
