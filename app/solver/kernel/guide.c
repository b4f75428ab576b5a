#include "guide.h"

// How many ranks above a card another may be, and still count as a foothold for it.
enum { FOOTHOLD_RANKS = 4 };

// What the hops of one state have in common.
typedef struct {
  Guide *guide;
  const Game *game;
  const State *state;
  CardSet wanted, exposed, talon, hosts, footholds;
  int reserve_cards, lowest;
  // What the waste costs in the last pass, for each size that it can have.
  int32_t last_waste[MOST_CARDS + 1];
} Outlook;

// The weight, times the logarithm of the number to within a tenth.
static int32_t for_each_doubling(int32_t weight, uint32_t number) {
  int whole = 31 - __builtin_clz(number);
  int sixteenths = 16 * whole + (int)((uint64_t)number << 4 >> whole) - 16;
  return weight * sixteenths / 16;
}

// Whatever the search has met often costs more each time, which sends it somewhere new.
// Things are counted apart for each number of reserve cards left.
static int32_t for_meeting(const Outlook *outlook, int32_t weight, int kind, uint64_t thing) {
  uint64_t hash = scrambled(thing ^ (uint64_t)(outlook->reserve_cards * 4 + kind) << 55);
  return for_each_doubling(weight, ++outlook->guide->times_met[hash % TALLIES]);
}

static void look_at_the_talon(Outlook *outlook) {
  const GuideWeights *weights = &outlook->guide->weights;
  const State *state = outlook->state;
  const Card *talon = cards_of(state, TALON);
  int size = size_of(state, TALON), lowest[SUITS] = {RANKS, RANKS, RANKS, RANKS};
  for (int place = 0; place < size; place++) outlook->talon |= only(talon[place]);
  if (state->cursor.redeals_left > 1) return;
  int32_t cost = outlook->last_waste[0] = 0;
  for (int place = 0; place < size; place++) {
    int height = height_of(talon[place], state->base), suit = suit_of(talon[place]);
    cost += weights->last_waste_card + weights->low_waste_card * (RANKS / 2 - height) / 4;
    cost += height > lowest[suit] ? weights->waste_blocker : 0;
    lowest[suit] = least(lowest[suit], height);
    outlook->last_waste[place + 1] = cost;
  }
}

// Where passes are limited, a card that is left in the waste may never come up again.
static int32_t cost_of_waste(const Outlook *outlook, int size, int redeals_left) {
  const GuideWeights *weights = &outlook->guide->weights;
  if (redeals_left == UNLIMITED) return 0;
  if (!redeals_left) return outlook->last_waste[size];
  return weights->redeal * redeals_left + weights->waste_card * size;
}

// Also fills in the rest of the outlook.
static int32_t cost_of_state(Outlook *outlook, int choices) {
  const GuideWeights *weights = &outlook->guide->weights;
  const Rules *rules = &outlook->game->rules;
  const State *state = outlook->state;
  int32_t cost = 0;
  CardSet waiting = 0;
  outlook->exposed = outlook->talon = 0;
  for (int pile = 0; pile < rules->piles; pile++) {
    int size = size_of(state, pile);
    if (!size) {
      cost += weights->space;
      continue;
    }
    outlook->exposed |= only(top_of(state, pile));
    if (may_move(rules, size, size)) waiting |= only(cards_of(state, pile)[0]);
    if (size > 1)
      cost += weights->pile_blocker * blockers_in(cards_of(state, pile), size, state->base);
  }
  for (int reserve = 0; reserve < rules->reserves; reserve++) {
    int size = state->reserve_sizes[reserve];
    if (size > face_down_in(rules, size))
      waiting |= only(outlook->game->reserves[reserve][size - 1]);
  }
  outlook->footholds = outlook->hosts = waiting = hosts_of(rules, waiting);
  for (int rank = 1; rank < FOOTHOLD_RANKS; rank++)
    outlook->footholds |= waiting = hosts_of(rules, waiting);
  outlook->wanted = wanted_cards(rules, state);
  outlook->reserve_cards = cards_in_reserve(state);
  outlook->lowest = lowest_foundation(rules, state);
  look_at_the_talon(outlook);

  // Two meetings may share a tally, and C does not say in which order a sum's terms are worked out.
  cost += for_meeting(outlook, weights->same_foundations, 0, outlook->wanted);
  cost += for_meeting(outlook, weights->same_exposed_cards, 1, outlook->exposed);
  cost += for_meeting(outlook, weights->same_talon, 2, outlook->talon);
  return cost + weights->reserve_card * outlook->reserve_cards +
         weights->talon_card * size_of(state, TALON) +
         weights->card_home * cards_home(rules, state) +
         weights->lowest_foundation * outlook->lowest +
         for_each_doubling(weights->choices, 1 + choices);
}

static int32_t cost_from_talon(const Outlook *outlook, Hop hop, CardSet passed_over) {
  const GuideWeights *weights = &outlook->guide->weights;
  int place = hop.cursor.at - 1;
  int32_t cost = hop.target == HOME                  ? weights->talon_to_foundation
                 : has(outlook->hosts, hop.card)     ? weights->talon_to_host
                 : has(outlook->footholds, hop.card) ? weights->talon_to_foothold
                                                     : weights->talon_to_tableau;
  cost += weights->talon_place * place + weights->draw * (1 + hop.draws);
  if (has(passed_over, hop.card)) cost += weights->passed_over;
  if (place) {
    Card under = cards_of(outlook->state, TALON)[place - 1];
    CardSet exposed = outlook->exposed | (hop.target == HOME ? 0 : only(hop.card));
    if (has(outlook->wanted, under)) cost += weights->uncovers_wanted;
    if (has(guests_of(&outlook->game->rules, exposed), under)) cost += weights->uncovers_guest;
  }
  return cost + cost_of_waste(outlook, place, hop.cursor.redeals_left);
}

static int32_t cost_of_hop(const Outlook *outlook, Hop hop, CardSet passed_over) {
  const GuideWeights *weights = &outlook->guide->weights;
  const State *state = outlook->state;
  bool is_built = hop.target < TALON && !fills_a_space(state, hop);
  int onto = is_built ? top_of(state, hop.target) : FACES + most(hop.target, TALON);
  int32_t cost = for_meeting(outlook, weights->same_hop, 3, hop.card << 8 | onto);
  if (hop.source == TALON) {
    cost += cost_from_talon(outlook, hop, passed_over);
  } else {
    cost += cost_of_waste(outlook, hop.cursor.at, hop.cursor.redeals_left);
    if (hop.source == NOWHERE)
      cost += weights->drawing;
    else if (hop.target != HOME)
      cost += is_from_reserve(hop)         ? weights->from_reserve
              : empties_a_pile(state, hop) ? weights->whole_pile
                                           : weights->tail;
  }
  int height = height_of(hop.card, state->base);
  if (hop.target == HOME) cost += weights->ahead * (height - outlook->lowest);
  if (fills_a_space(state, hop)) cost += weights->into_space + weights->height_in_space * height;
  return cost;
}

void price_hops(Guide *guide, const Game *game, const State *state, const Hops *hops,
                CardSet passed_over, int32_t costs[]) {
  if (hops->count <= 1 || state->base == NO_BASE) {
    for (int index = 0; index < hops->count; index++) costs[index] = INT32_MIN;
    return;
  }
  Outlook outlook;
  outlook.guide = guide;
  outlook.game = game;
  outlook.state = state;
  int32_t shared = cost_of_state(&outlook, hops->count);
  for (int index = 0; index < hops->count; index++)
    costs[index] = shared + cost_of_hop(&outlook, hops->hops[index], passed_over);
}
