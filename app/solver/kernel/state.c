#include "state.h"

#include <string.h>

static bool make_sense(const Rules *rules) {
  bool is_limited = rules->redeals != UNLIMITED;
  return (rules->decks == 1 || rules->decks == 2) && rules->piles <= MOST_PILES &&
         rules->reserves <= MOST_RESERVES && rules->build <= ANY_SUIT && rules->runs <= ANY_TAIL &&
         rules->spaces <= RESERVE_THEN_WASTE && rules->shows <= SHOWS_LAST &&
         rules->draw_size >= 1 && rules->draw_size <= LARGEST_DRAW &&
         !(rules->draw_shrinks && rules->redeals >= rules->draw_size) &&
         !(rules->carry_over && (is_limited || rules->spaces == REFILLED_THEN_FROM_WASTE));
}

// Only the game's own piles hold cards, and together they hold as many as its decks.
static bool sizes_add_up(const Layout *layout) {
  const Rules *rules = &layout->rules;
  int total = layout->waste_size + layout->stock_size;
  for (int pile = 0; pile < MOST_PILES; pile++) {
    if (layout->pile_sizes[pile] && pile >= rules->piles) return false;
    total += layout->pile_sizes[pile];
  }
  for (int reserve = 0; reserve < MOST_RESERVES; reserve++) {
    if (layout->reserve_sizes[reserve] && reserve >= rules->reserves) return false;
    total += layout->reserve_sizes[reserve];
  }
  for (int foundation = 0; foundation < MOST_FOUNDATIONS; foundation++) {
    bool may_have_cards = foundation < rules->decks * SUITS && layout->base != NO_BASE;
    if (layout->home[foundation] > (may_have_cards ? RANKS : 0)) return false;
    total += layout->home[foundation];
  }
  return total == rules->decks * FACES;
}

// Counts a pile's cards. Those from `first_unknown` up to `last_unknown` may be unknown.
static bool count_in(uint8_t copies[FACES], const Card *cards, int count, int first_unknown,
                     int last_unknown) {
  for (int index = 0; index < count; index++) {
    if (cards[index] < FACES)
      copies[cards[index]]++;
    else if (cards[index] != UNKNOWN || index < first_unknown || index > last_unknown)
      return false;
  }
  return true;
}

// No card is there too often, and only one that is face down can be unknown.
static bool cards_add_up(const Game *game, const State *state, bool may_have_unknown) {
  const Rules *rules = &game->rules;
  uint8_t copies[FACES] = {0};
  int total = state->ends[TALON], in_sight = start_of(state, TALON) + state->cursor.at;
  if (!count_in(copies, state->cards, total, may_have_unknown ? in_sight : total, total))
    return false;
  // The stock is seen from the top down.
  for (int index = in_sight + 1; index < total; index++)
    if (state->cards[index - 1] == UNKNOWN && state->cards[index] != UNKNOWN) return false;
  for (int reserve = 0; reserve < rules->reserves; reserve++) {
    int size = state->reserve_sizes[reserve];
    int hidden = may_have_unknown ? face_down_in(rules, size) : 0;
    if (!count_in(copies, game->reserves[reserve], size, 0, hidden - 1)) return false;
  }
  for (int foundation = 0; foundation < MOST_FOUNDATIONS; foundation++)
    for (int height = 0; height < state->home[foundation]; height++)
      copies[(state->base + height) % RANKS * SUITS + foundation % SUITS]++;
  for (int face = 0; face < FACES; face++)
    if (copies[face] > rules->decks) return false;
  return true;
}

bool read_layout(const Layout *layout, bool may_have_unknown, Game *game, State *state) {
  const Rules *rules = &layout->rules;
  if (!make_sense(rules) || !sizes_add_up(layout)) return false;
  if (layout->base >= RANKS && layout->base != NO_BASE) return false;
  if (layout->redeals_left > rules->redeals) return false;
  if (rules->redeals == UNLIMITED && layout->redeals_left != UNLIMITED) return false;

  *game = (Game){.rules = *rules};
  *state = (State){
      .cursor = {layout->waste_size, layout->waste_size, layout->redeals_left},
      .base = layout->base,
  };
  for (int suit = 0; suit < SUITS; suit++) {
    state->home[suit] = most(layout->home[suit], layout->home[suit + SUITS]);
    state->home[suit + SUITS] = least(layout->home[suit], layout->home[suit + SUITS]);
  }
  int read = 0;
  for (int pile = 0; pile < MOST_PILES; pile++)
    state->ends[pile] = read += layout->pile_sizes[pile];
  state->ends[TALON] = read += layout->waste_size + layout->stock_size;
  memcpy(state->cards, layout->cards, read);
  for (int reserve = 0; reserve < MOST_RESERVES; reserve++) {
    int size = state->reserve_sizes[reserve] = layout->reserve_sizes[reserve];
    memcpy(game->reserves[reserve], layout->cards + read, size);
    read += size;
  }
  return cards_add_up(game, state, may_have_unknown);
}

void take_cards(State *state, int pile, int from, int count) {
  int first = start_of(state, pile) + from;
  memmove(state->cards + first, state->cards + first + count, state->ends[TALON] - first - count);
  for (; pile <= TALON; pile++) state->ends[pile] -= count;
}

void put_cards(State *state, int pile, const Card *cards, int count) {
  int end = state->ends[pile];
  memmove(state->cards + end + count, state->cards + end, state->ends[TALON] - end);
  for (int index = 0; index < count; index++) state->cards[end + index] = cards[index];
  for (; pile <= TALON; pile++) state->ends[pile] += count;
}

int largest_reserve(const State *state) {
  int largest = 0;
  for (int reserve = 1; reserve < MOST_RESERVES; reserve++)
    if (state->reserve_sizes[reserve] > state->reserve_sizes[largest]) largest = reserve;
  return state->reserve_sizes[largest] ? largest : -1;
}
