#include "promise.h"

enum { NOW, NEXT, SOON, LATER, DISTANCES, MOST_BRIDGES = 4 };

// What the parts of the promise have in common.
typedef struct {
  const PromiseWeights *weights;
  const Game *game;
  const State *state;
  CardSet unknown, talon, within_reach;
  // The cards that are not home, and have no host that is not.
  CardSet without_host;
  // For each distance, the cards that can go home by then, that can be built, and either.
  CardSet sent[DISTANCES], built[DISTANCES], played[DISTANCES];
  int spaces;
} Scene;

static void find_talon_cards(Scene *scene) {
  const State *state = scene->state;
  const Rules *rules = &scene->game->rules;
  const Card *talon = cards_of(state, TALON);
  int size = size_of(state, TALON);
  Cursor cursor = state->cursor;
  // In a last pass, the cards under the top of the waste are of no use until it has gone.
  for (int place = cursor.redeals_left ? 0 : most(cursor.at - 1, 0); place < size; place++)
    scene->talon |= only(talon[place]);
  if (draw_size(rules, cursor) == 1 || (rules->carry_over && size % rules->draw_size)) {
    scene->within_reach = scene->talon;
  } else {
    bool is_reached[MOST_CARDS + 1] = {false};
    do {
      if (!cursor.waste_size) continue;
      if (is_reached[cursor.at]) break;
      is_reached[cursor.at] = true;
      scene->within_reach |= only(talon[cursor.at - 1]);
    } while (draw(rules, size, &cursor));
  }
  if (has(scene->talon, UNKNOWN)) scene->talon |= scene->unknown;
  scene->talon &= ALL_CARDS;
  scene->within_reach &= ALL_CARDS;
}

static void find_distances(Scene *scene) {
  const State *state = scene->state;
  const Rules *rules = &scene->game->rules;
  CardSet exposed = 0;
  for (int pile = 0; pile < rules->piles; pile++) {
    int size = size_of(state, pile);
    if (size && size < rules->pile_limit) exposed |= only(top_of(state, pile));
    scene->spaces += !size;
  }
  exposed &= ALL_CARDS;
  CardSet sent = wanted_cards(rules, state), built = guests_of(rules, exposed);
  for (int bridges = 0; bridges <= MOST_BRIDGES; bridges++) {
    int distance = least(bridges, LATER);
    scene->played[distance] = (scene->sent[distance] = sent) | (scene->built[distance] = built);
    sent |= raised(sent & (scene->talon | exposed), 1);
    built |= guests_of(rules, built & scene->talon);
  }
  CardSet away = ALL_CARDS & ~cards_on(shorter_foundations(rules, state), state->base);
  scene->without_host = away & ~guests_of(rules, away) & ~scene->sent[NOW];
}

// The weights for the four distances lie side by side, beginning with that for NOW.
static int32_t by_distance(const int32_t weights[DISTANCES], int distance) {
  return distance < DISTANCES ? weights[distance] : 0;
}

static int distance_of(const CardSet cards[DISTANCES], Card card) {
  int distance = NOW;
  while (distance < DISTANCES && !has(cards[distance], card)) distance++;
  return distance;
}

static int32_t promise_of_tableau(const Scene *scene) {
  const PromiseWeights *weights = scene->weights;
  const State *state = scene->state;
  const Rules *rules = &scene->game->rules;
  const int32_t clears[DISTANCES] = {weights->pile_clears_now, weights->pile_clears_next,
                                     weights->pile_clears_soon, weights->pile_clears_later};
  int32_t promise = scene->spaces ? weights->first_space : 0;
  promise +=
      scene->spaces * (cards_in_reserve(state) ? weights->space : weights->space_without_reserve);
  int nearest = DISTANCES;
  for (int pile = 0; pile < rules->piles; pile++) {
    int size = size_of(state, pile);
    if (!size || top_of(state, pile) == UNKNOWN) continue;
    Card bottom = cards_of(state, pile)[0];
    int distance = may_move(rules, size, size) ? distance_of(scene->built, bottom) : DISTANCES;
    if (size == 1) distance = least(distance, distance_of(scene->sent, bottom));
    nearest = least(nearest, distance);
    promise += by_distance(clears, distance) +
               weights->bottom_height * height_of(bottom, state->base) +
               weights->top_height * height_of(top_of(state, pile), state->base) +
               weights->bottom_without_host * has(scene->without_host, bottom);
    promise += size == 1
                   ? weights->lone_card
                   : weights->pile_blocker * blockers_in(cards_of(state, pile), size, state->base);
  }
  return promise + (scene->spaces ? 0 : weights->any_pile_clears * (DISTANCES - nearest));
}

static int32_t promise_of_reserves(const Scene *scene) {
  const PromiseWeights *weights = scene->weights;
  const State *state = scene->state;
  const int32_t plays[DISTANCES] = {weights->top_plays_now, weights->top_plays_next,
                                    weights->top_plays_soon, weights->top_plays_later};
  int32_t promise = 0;
  for (int reserve = 0; reserve < scene->game->rules.reserves; reserve++) {
    int size = state->reserve_sizes[reserve], known = 0;
    if (!size) continue;
    const Card *cards = scene->game->reserves[reserve];
    promise += weights->reserve_pile + weights->reserve_card * size;
    for (; known < size && cards[size - 1 - known] != UNKNOWN; known++) {
      Card card = cards[size - 1 - known];
      promise += weights->reserve_height * (height_of(card, state->base) - RANKS / 2) +
                 weights->reserve_without_host * has(scene->without_host, card);
      if (!known)
        promise += by_distance(plays, distance_of(scene->played, card));
      else if (known <= 2)
        promise += weights->buried_plays_now * has(scene->played[NOW], card) +
                   weights->buried_plays_later * has(scene->played[LATER], card);
    }
    if (known > 1)
      promise += weights->reserve_blocker * blockers_in(cards + size - known, known, state->base);
  }
  return promise;
}

static int heights_in(CardSet cards, int base) {
  int sum = 0;
  for (; cards; cards &= cards - 1) sum += height_of(first_of(cards), base) - RANKS / 2;
  return sum;
}

static int32_t promise_of_unknown_cards(const Scene *scene) {
  const PromiseWeights *weights = scene->weights;
  CardSet unknown = scene->unknown;
  if (!unknown) return 0;
  int at_all = count_of(unknown & scene->played[LATER]);
  int32_t sum =
      weights->unknown_plays_now * count_of(unknown & scene->played[NOW]) +
      weights->unknown_plays_next * count_of(unknown & scene->played[NEXT]) +
      weights->unknown_plays_soon * count_of(unknown & scene->played[SOON]) +
      weights->unknown_plays_later * at_all +
      weights->unknown_plays_without_space * (scene->spaces ? count_of(unknown) : at_all) +
      weights->unknown_without_host * count_of(unknown & scene->without_host);
  // This differs only between bases.
  if (scene->game->rules.redeals != UNLIMITED)
    sum += weights->unknown_height * heights_in(unknown, scene->state->base);
  return 8 * sum / count_of(unknown);
}

static int32_t promise_of_talon(const Scene *scene) {
  const PromiseWeights *weights = scene->weights;
  const State *state = scene->state;
  int size = size_of(state, TALON), lanes = draw_size(&scene->game->rules, state->cursor);
  int playing = count_of(scene->within_reach & scene->played[NOW]);
  CardSet known = scene->talon & ~scene->unknown;
  int32_t promise = weights->talon_card * size +
                    weights->talon_height * heights_in(known, state->base) +
                    weights->talon_without_host * count_of(known & scene->without_host) +
                    weights->talon_plays_now * count_of(known & scene->played[NOW]) +
                    weights->talon_plays_later * count_of(known & scene->played[LATER]);
  if (lanes == 1) return promise;
  return promise + weights->talon_is_even * (size % lanes == 0) +
         weights->talon_is_nearly_even * (size % lanes == 1) +
         weights->within_reach * count_of(scene->within_reach) +
         weights->within_reach_plays * playing + weights->none_within_reach_plays * !playing;
}

// The waste is played from the top in this pass, and comes up from the bottom in the next.
static int32_t promise_of_waste(const Scene *scene) {
  const PromiseWeights *weights = scene->weights;
  const State *state = scene->state;
  const Card *waste = cards_of(state, TALON);
  int size = state->cursor.at, redeals_left = state->cursor.redeals_left;
  if (redeals_left == UNLIMITED) return 0;
  int heights = 0, rise = 0, going_down = 0, going_up = 0;
  CardSet followers_of_last = 0;
  for (int place = 0; place < size; place++) {
    CardSet card = only(waste[place]);
    CardSet followers = guests_of(&scene->game->rules, card) | raised(card, 1);
    going_up += has(followers_of_last, waste[place]);
    going_down += place && has(followers, waste[place - 1]);
    followers_of_last = followers;
    int height = height_of(waste[place], state->base) - RANKS / 2;
    heights += height;
    rise += height * (2 * place + 1 - size);
  }
  int blockers = blockers_in(waste, size, state->base);
  int32_t promise =
      weights->waste_rises * (rise / (size + 1)) + weights->pair_going_down * going_down;
  if (redeals_left)
    return promise + weights->redeal * redeals_left + weights->waste_card * size +
           weights->waste_blocker * blockers + weights->pair_going_up * going_up;
  int distance = size ? distance_of(scene->played, waste[size - 1]) : NOW;
  return promise + weights->last_waste_card * size + weights->last_waste_height * heights +
         weights->last_waste_blocker * blockers +
         weights->last_waste_plays * (DISTANCES - distance);
}

int32_t promise_of(const PromiseWeights *weights, const Game *game, const State *state,
                   CardSet unknown) {
  Scene scene = {.weights = weights, .game = game, .state = state, .unknown = unknown};
  find_talon_cards(&scene);
  find_distances(&scene);
  const uint8_t *home = state->home;
  return weights->card_home * cards_home(&game->rules, state) +
         weights->lowest_foundation * lowest_foundation(&game->rules, state) +
         weights->highest_foundation * most(most(home[0], home[1]), most(home[2], home[3])) +
         promise_of_tableau(&scene) + promise_of_reserves(&scene) +
         promise_of_unknown_cards(&scene) + promise_of_talon(&scene) + promise_of_waste(&scene);
}
