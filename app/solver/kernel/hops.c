// The rules again, on packed states: which hops are worth trying, and what each does.
// Each comment that begins "Pruning" says what is left out, and under which policies that is sound.

#include "hops.h"

// What the foundations and the tableau take in one state, and the list that is being filled.
typedef struct {
  const Game *game;
  const State *state;
  CardSet wanted, built_by_any, built_by[MOST_PILES];
  // Pruning: only the first space is tried. Sound while no rule tells one pile from another.
  int space;
  Hops *found;
} Lister;

// A card is safe if every card that could be built on it is home, or is wanted next and safe too.
static CardSet safe_cards(const Rules *rules, const State *state) {
  const uint8_t *sizes = shorter_foundations(rules, state);
  CardSet wanted = next_on(sizes, state->base), away = ALL_CARDS & ~cards_on(sizes, state->base);
  CardSet safe = 0;
  for (CardSet more; (more = wanted & ~hosts_of(rules, away & ~safe)) != safe;) safe = more;
  return safe;
}

static void add(Hops *found, Hop hop, int target) {
  hop.target = target;
  found->hops[found->count++] = hop;
}

static void add_builds(const Lister *lister, Hop hop) {
  if (!has(lister->built_by_any, hop.card)) return;
  const Rules *rules = &lister->game->rules;
  for (int pile = 0; pile < rules->piles; pile++)
    if (has(lister->built_by[pile], hop.card) && pile != hop.source &&
        size_of(lister->state, pile) + hop.count <= rules->pile_limit)
      add(lister->found, hop, pile);
}

static void add_targets(const Lister *lister, Hop hop, bool may_fill_a_space) {
  if (has(lister->wanted, hop.card)) add(lister->found, hop, HOME);
  add_builds(lister, hop);
  if (may_fill_a_space && lister->space >= 0) add(lister->found, hop, lister->space);
}

// False if the reserve has no card that can be played.
static bool lift_from_reserve(const Game *game, const State *state, int reserve, Hop *hop) {
  int size = state->reserve_sizes[reserve];
  if (face_down_in(&game->rules, size) == size) return false;
  *hop = (Hop){game->reserves[reserve][size - 1], FIRST_RESERVE + reserve, 0, 1, 0, state->cursor};
  return true;
}

static Hop lifted_from_tableau(const State *state, int pile, int count) {
  return (Hop){state->cards[state->ends[pile] - count], pile, 0, count, 0, state->cursor};
}

// Pruning: a safe card in sight goes home at once. Sound because a space that it leaves may stay
// open, and a card that refills it can still go wherever it could. Where a draw would change the
// refill, a card that lies alone, or may come to, can wait for the right one.
static bool find_safe_hop(const Game *game, const State *state, CardSet safe, bool chooses_refill,
                          Hop *hop) {
  for (int pile = 0; pile < game->rules.piles; pile++)
    if (size_of(state, pile) > chooses_refill && has(safe, top_of(state, pile))) {
      *hop = lifted_from_tableau(state, pile, 1);
      return true;
    }
  for (int reserve = 0; reserve < game->rules.reserves && !chooses_refill; reserve++)
    if (lift_from_reserve(game, state, reserve, hop) && has(safe, hop->card)) return true;
  return false;
}

// Returns whether any of the hops empties a pile.
static bool add_tableau_hops(const Lister *lister) {
  const Rules *rules = &lister->game->rules;
  bool any_empties = false;
  for (int pile = 0; pile < rules->piles; pile++) {
    int size = size_of(lister->state, pile);
    for (int count = 1; count <= size; count++) {
      int before = lister->found->count;
      Hop hop = lifted_from_tableau(lister->state, pile, count);
      if (count == 1 && has(lister->wanted, hop.card)) add(lister->found, hop, HOME);
      if (may_move(rules, count, size)) {
        add_builds(lister, hop);
        // Pruning: a whole pile never goes to a space. What would refill it can go there itself.
        if (lister->space >= 0 && count < size && rules->spaces != RESERVE_THEN_WASTE &&
            count <= rules->pile_limit)
          add(lister->found, hop, lister->space);
      }
      any_empties |= count == size && lister->found->count > before;
      if (rules->runs != ANY_TAIL) count = most(count, size - 1);
    }
  }
  return any_empties;
}

// Pruning: draws are made only to reach a card, and as few as reach it. Sound because each other
// use of a draw is a hop of its own. Returns whether the top of the waste is safe.
static bool add_talon_hops(const Lister *lister, CardSet safe, int most_draws) {
  // With a copy of its own, the compiler knows that the loop does not change the rules.
  const Rules copy = lister->game->rules, *rules = &copy;
  const State *state = lister->state;
  const Card *talon = cards_of(state, TALON);
  int size = size_of(state, TALON);
  bool may_fill =
      lister->space >= 0 && (rules->spaces != RESERVE_THEN_WASTE || !cards_in_reserve(state));
  CardSet playing = may_fill ? ALL_CARDS : lister->wanted | lister->built_by_any;
  bool is_reached[MOST_CARDS + 1] = {false}, is_nearest = true;
  Cursor cursor = state->cursor;
  for (int draws = 0; draws <= most_draws; draws++) {
    if (cursor.waste_size) {
      Hop hop = {talon[cursor.at - 1], TALON, 0, 1, draws, cursor};
      if (is_reached[cursor.at] || hop.card == UNKNOWN) break;
      is_reached[cursor.at] = true;
      // Pruning: a safe card goes home as soon as it turns up, so no hop draws past it.
      if (has(safe, hop.card)) {
        if (is_nearest) lister->found->count = 0;
        add(lister->found, hop, HOME);
        return is_nearest;
      }
      if (has(playing, hop.card)) add_targets(lister, hop, may_fill);
      is_nearest = false;
    }
    if (rules->draw_shrinks && cursor.at == size) break;
    if (!draw(rules, size, &cursor)) break;
  }
  return false;
}

// Where the waste refills a space, a draw chooses the refill. Where a redeal changes the size of a
// draw, it is a choice too. Neither is offered while it could turn an unknown card.
static void add_drawing(const Game *game, const State *state, bool for_refill, Hops *found) {
  int size = size_of(state, TALON);
  if (!size || top_of(state, TALON) == UNKNOWN) return;
  if (!for_refill && !(game->rules.draw_shrinks && state->cursor.redeals_left)) return;
  Hop hop = drawing(state);
  do hop.draws += draw(&game->rules, size, &hop.cursor);
  while (!for_refill && hop.cursor.at);
  add(found, hop, NOWHERE);
}

void list_hops(const Game *game, const State *state, Listing listing, Hops *found) {
  const Rules *rules = &game->rules;
  Hop hop;
  found->count = 0;
  found->is_forced = false;
  if (state->base == NO_BASE) {
    for (int reserve = 0; reserve < rules->reserves; reserve++)
      if (lift_from_reserve(game, state, reserve, &hop)) add(found, hop, HOME);
    return;
  }

  bool chooses_refill = rules->spaces == REFILLED_THEN_FROM_WASTE &&
                        (state->cursor.at < size_of(state, TALON) || state->cursor.redeals_left);
  CardSet safe = listing == WORTH_TRYING ? safe_cards(rules, state) : 0;
  if (safe && find_safe_hop(game, state, safe, chooses_refill, &hop)) {
    add(found, hop, HOME);
    found->is_forced = true;
    return;
  }

  Lister lister = {game, state, wanted_cards(rules, state), .space = -1, .found = found};
  for (int pile = rules->piles - 1; pile >= 0; pile--) {
    if (size_of(state, pile))
      lister.built_by_any |= lister.built_by[pile] = guests_of(rules, only(top_of(state, pile)));
    else
      lister.space = pile;
  }
  for (int reserve = 0; reserve < rules->reserves; reserve++)
    if (lift_from_reserve(game, state, reserve, &hop)) add_targets(&lister, hop, true);
  // In larger draws, taking even a safe card out of the talon changes which others come up.
  if (chooses_refill || draw_size(rules, state->cursor) > 1) safe = 0;
  found->is_forced = add_talon_hops(&lister, safe, listing == WITHOUT_DRAWS ? 0 : UINT8_MAX);
  if (found->is_forced) return;
  bool may_empty_a_pile = add_tableau_hops(&lister);
  if (listing != WITHOUT_DRAWS)
    add_drawing(game, state, chooses_refill && may_empty_a_pile && !cards_in_reserve(state), found);
}

static Card take_from_waste(State *state) {
  Cursor *cursor = &state->cursor;
  Card card = cards_of(state, TALON)[--cursor->at];
  take_cards(state, TALON, cursor->at, 1);
  // In a ring, the rest of the waste may lie at the far end of the row.
  if (--cursor->waste_size && !cursor->at) cursor->at = size_of(state, TALON);
  return card;
}

static void refill(const Game *game, State *state, int pile) {
  int reserve = largest_reserve(state);
  if (reserve >= 0) {
    put_cards(state, pile, &game->reserves[reserve][--state->reserve_sizes[reserve]], 1);
  } else if (game->rules.spaces == REFILLED_THEN_FROM_WASTE && state->cursor.waste_size) {
    Card card = take_from_waste(state);
    put_cards(state, pile, &card, 1);
  }
}

void make_hop(const Game *game, State *state, Hop hop) {
  Card lifted[MOST_CARDS];
  lifted[0] = hop.card;
  state->cursor = hop.cursor;
  if (hop.source == NOWHERE) return;
  if (hop.source == TALON) {
    take_from_waste(state);
  } else if (is_from_reserve(hop)) {
    state->reserve_sizes[hop.source - FIRST_RESERVE]--;
  } else {
    int left = size_of(state, hop.source) - hop.count;
    for (int index = 1; index < hop.count; index++)
      lifted[index] = cards_of(state, hop.source)[left + index];
    take_cards(state, hop.source, left, hop.count);
    if (!left && refills(&game->rules)) refill(game, state, hop.source);
  }

  if (hop.target == HOME) {
    if (state->base == NO_BASE) state->base = rank_of(hop.card);
    int suit = suit_of(hop.card);
    state->home[state->home[suit] == height_of(hop.card, state->base) ? suit : suit + SUITS]++;
  } else {
    put_cards(state, hop.target, lifted, hop.count);
  }
}

bool spell_out(Hop hop, Line *line) {
  if (line->length + moves_in(hop) > LONGEST_LINE) return false;
  for (int move = 0; move < moves_in(hop); move++, line->length++) {
    bool is_draw = move < hop.draws;
    line->moves[line->length].source = is_draw ? NOWHERE : hop.source;
    line->moves[line->length].target = is_draw ? NOWHERE : hop.target;
    line->moves[line->length].count = is_draw ? 0 : hop.count;
  }
  return true;
}
