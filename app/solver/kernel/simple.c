// A simple player, who makes whichever move appeals among those that can be made at once.

#include <string.h>

#include "players.h"

// A number below the limit. The same luck gives the same numbers on every machine.
static uint64_t roll(uint64_t *luck, uint64_t limit) {
  *luck += UINT64_C(0x632be59bd9b4e019);
  return scrambled(*luck) % limit;
}

// AIMS for a move within the tableau that achieves nothing that can be seen.
static int aim_of(const Game *game, const State *state, Hop hop) {
  if (is_from_reserve(hop)) return hop.target == HOME ? RESERVE_HOME : RESERVE_TO_TABLEAU;
  if (hop.source == TALON) {
    if (hop.target == HOME) return WASTE_HOME;
    return fills_a_space(state, hop) && cards_in_reserve(state) ? SPEND_A_SPACE : WASTE_TO_TABLEAU;
  }
  if (hop.target == HOME) return TABLEAU_HOME;
  if (empties_a_pile(state, hop)) return OPEN_A_SPACE;
  Card uncovered = state->cards[state->ends[hop.source] - hop.count - 1];
  return has(wanted_cards(&game->rules, state), uncovered) ? UNCOVER : AIMS;
}

static int count_in_sight(const Game *game, const State *state, int rank) {
  int count = 0;
  for (int index = 0; index < start_of(state, TALON) + state->cursor.at; index++)
    count += rank_of(state->cards[index]) == rank;
  for (int reserve = 0; reserve < game->rules.reserves; reserve++) {
    int size = state->reserve_sizes[reserve];
    for (int index = face_down_in(&game->rules, size); index < size; index++)
      count += rank_of(game->reserves[reserve][index]) == rank;
  }
  return count;
}

static Hop choose_base(const Game *game, const State *state, const Hops *hops, const Style *style,
                       uint64_t *luck) {
  Hop best = hops->hops[0];
  for (int index = 0, best_appeal = -1; index < hops->count; index++) {
    int appeal = roll(luck, 1000), rank = rank_of(hops->hops[index].card);
    if (style->studies_base) appeal += 1000 * count_in_sight(game, state, rank);
    if (appeal > best_appeal) {
      best = hops->hops[index];
      best_appeal = appeal;
    }
  }
  return best;
}

// A hop with no moves in it, if the player can do nothing.
static Hop choose(const Game *game, const State *state, const Style *style, uint64_t *luck) {
  Hops hops;
  list_hops(game, state, WITHOUT_DRAWS, &hops);
  Hop one_draw = drawing(state);
  if (state->base == NO_BASE)
    return hops.count ? choose_base(game, state, &hops, style, luck) : one_draw;
  one_draw.draws = draw(&game->rules, size_of(state, TALON), &one_draw.cursor);

  uint64_t up_to[MOST_HOPS], total = 0;
  for (int index = 0; index < hops.count; index++) {
    int aim = aim_of(game, state, hops.hops[index]);
    up_to[index] = total += aim == AIMS ? 0 : style->keenness[aim];
  }
  if (!total || (roll(luck, 100) < style->slips && one_draw.draws)) return one_draw;
  int index = 0;
  for (uint64_t chosen = roll(luck, total); up_to[index] <= chosen;) index++;
  return hops.hops[index];
}

bool play_simply(const Game *game, State state, const Style *style, uint64_t luck, Line *line) {
  // Since the last move that was not a draw: how often each size of the waste has come up.
  uint8_t times_met[MOST_CARDS + 1] = {0};
  luck = scrambled(luck);
  while (!is_won(&state)) {
    Hop hop = choose(game, &state, style, &luck);
    if (hop.count)
      memset(times_met, 0, sizeof times_met);
    else if (!hop.draws || ++times_met[state.cursor.waste_size] > 2)
      return false;
    bool uncovers = hop.source < TALON && aim_of(game, &state, hop) == UNCOVER;
    if (!spell_out(hop, line)) return false;
    make_hop(game, &state, hop);
    if (uncovers) {
      // Left for later, the card could be covered and uncovered for ever.
      hop = (Hop){top_of(&state, hop.source), hop.source, HOME, 1, 0, state.cursor};
      if (!spell_out(hop, line)) return false;
      make_hop(game, &state, hop);
    }
  }
  return true;
}

void find_tempting_move(const Game *game, const State *state, Line *line) {
  if (state->base == NO_BASE) return;
  Hops hops;
  list_hops(game, state, WITHOUT_DRAWS, &hops);
  bool is_refilled = refills(&game->rules) &&
                     (cards_in_reserve(state) ||
                      (game->rules.spaces == REFILLED_THEN_FROM_WASTE && state->cursor.at));
  for (int aim = 0; aim < SPEND_A_SPACE; aim++) {
    if (aim == UNCOVER || (aim == OPEN_A_SPACE && !is_refilled)) continue;
    for (int index = 0; index < hops.count; index++)
      if (aim_of(game, state, hops.hops[index]) == aim) {
        spell_out(hops.hops[index], line);
        return;
      }
  }
}
