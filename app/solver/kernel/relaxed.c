// A quick proof of loss: an easier game, in which the reserve still cannot be emptied.
//
// In the easier game every talon card is always at hand. So none is played until another card needs
// it as a bridge: to a pile that it does not fit, or to its foundation. That leaves few states.
//
// A bridge has no identity, only a kind, such as a red seven. A state is possible while no kind is
// used more often than the talon holds it. An uncovered bridge that could go anywhere else goes
// back to the talon. One that could not stays in the way.
//
// Every real line is a line of this game once its talon cards are left out. That holds under every
// policy, since none lets the talon touch the reserve, and the game ends when the reserve does.
//
// Its states have no talon: that is whichever cards are nowhere else.

#include <string.h>

#include "search.h"

// A bridge's number is this much more than that of the first card of its kind.
enum { BRIDGE = 64, MOST_BYTES = 128 << 20 };

typedef struct {
  const Game *game;
  Allowance allowance;
  Visits visits;
  // The states that are yet to be played on from.
  List open;
  bool has_emptied_the_reserve;
} Easier;

// Cards in the hand, and what they leave behind.
typedef struct {
  State rest;
  Card cards[MOST_CARDS];
  int count, source;
  bool may_be_built;
  // How many of each card the talon has, and how many of each kind it has to spare.
  int8_t in_talon[FACES], spare[FACES];
} Lift;

// The first of the cards that build as this one does.
static Card kind_of(const Rules *rules, Card card) {
  return first_of(matching_suits(rules, matching_suits(rules, only(card % BRIDGE))));
}

static void count_the_talon(const Game *game, const State *state, Lift *lift) {
  const Rules *rules = &game->rules;
  memset(lift->spare, 0, sizeof lift->spare);
  for (Card card = 0; card < FACES; card++) {
    int height = height_of(card, state->base), suit = suit_of(card);
    lift->in_talon[card] =
        rules->decks - (height < state->home[suit]) - (height < state->home[suit + SUITS]);
  }
  for (int reserve = 0; reserve < rules->reserves; reserve++)
    for (int index = 0; index < state->reserve_sizes[reserve]; index++)
      lift->in_talon[game->reserves[reserve][index]]--;
  for (int index = 0; index < state->ends[TALON]; index++) {
    Card card = state->cards[index];
    if (card < BRIDGE)
      lift->in_talon[card]--;
    else
      lift->spare[card - BRIDGE]--;
  }
  for (Card card = 0; card < FACES; card++)
    lift->spare[kind_of(rules, card)] += lift->in_talon[card];
}

static void lift_from_pile(const Rules *rules, const State *state, int pile, int count,
                           Lift *lift) {
  int size = size_of(state, pile);
  lift->rest = *state;
  lift->count = count;
  lift->source = pile;
  lift->may_be_built = may_move(rules, count, size);
  memcpy(lift->cards, cards_of(state, pile) + size - count, count);
  take_cards(&lift->rest, pile, size - count, count);
}

// With the talon cards that have to go before it. A bridge may be any card of its kind.
static bool send_home(const Rules *rules, const Lift *lift, int foundation, State *after) {
  Card lifted = lift->cards[0], card = rank_of(lifted % BRIDGE) * SUITS + foundation % SUITS;
  int base = lift->rest.base, height = height_of(card, base), size = lift->rest.home[foundation];
  if (lift->count > 1 || height < size) return false;
  if (lifted != card && (lifted != BRIDGE + kind_of(rules, card) || !lift->in_talon[card]))
    return false;
  for (; size < height; size++) {
    Card below = (base + size) % RANKS * SUITS + suit_of(card);
    if (!lift->in_talon[below] || !lift->spare[kind_of(rules, below)]) return false;
  }
  *after = lift->rest;
  after->home[foundation] = height + 1;
  return true;
}

// With the fewest bridges between. A space takes anything, whatever the rules say.
static bool build(const Rules *rules, const Lift *lift, int pile, State *after) {
  if (!lift->may_be_built || pile == lift->source) return false;
  Card bridges[2 * RANKS];
  int count = 0, size = size_of(&lift->rest, pile);
  if (size) {
    CardSet guests = guests_of(rules, only(top_of(&lift->rest, pile) % BRIDGE));
    for (; !has(guests, lift->cards[0] % BRIDGE); guests = guests_of(rules, guests)) {
      if (!guests || count == 2 * RANKS) return false;
      // A run comes back to a kind after thirteen cards at the soonest.
      int is_second = count >= RANKS && bridges[count - RANKS] == BRIDGE + first_of(guests);
      if (lift->spare[first_of(guests)] <= is_second) return false;
      bridges[count++] = BRIDGE + first_of(guests);
    }
  }
  if (size + count + lift->count > rules->pile_limit) return false;
  *after = lift->rest;
  put_cards(after, pile, bridges, count);
  put_cards(after, pile, lift->cards, lift->count);
  return true;
}

// The places are the foundations and then the piles. False if the cards cannot go there.
static bool drop(const Rules *rules, const Lift *lift, int place, State *after) {
  int foundations = rules->decks * SUITS;
  return place < foundations ? send_home(rules, lift, place, after)
                             : build(rules, lift, place - foundations, after);
}

static int places_in(const Rules *rules) { return rules->decks * SUITS + rules->piles; }

static void clear_bridges(const Game *game, State *state) {
  const Rules *rules = &game->rules;
  for (int pile = 0; pile < rules->piles; pile++) {
    if (!size_of(state, pile) || top_of(state, pile) < BRIDGE) continue;
    Lift lift;
    State after;
    count_the_talon(game, state, &lift);
    lift_from_pile(rules, state, pile, 1, &lift);
    bool can_leave = size_of(state, pile) == 1;
    for (int place = 0; place < places_in(rules) && !can_leave; place++)
      can_leave = drop(rules, &lift, place, &after);
    if (can_leave) {
      *state = lift.rest;
      // That may have freed a bridge on any pile.
      pile = -1;
    }
  }
}

static void open_state(Easier *easier, const State *state) {
  easier->has_emptied_the_reserve |= !cards_in_reserve(state);
  uint8_t *is_known = note_on(&easier->visits, &easier->game->rules, state, &easier->allowance);
  if (!is_known || *is_known) return;
  *is_known = true;
  State *kept = extend(&easier->open, sizeof(State), &easier->allowance);
  if (kept) *kept = *state;
}

static void open_drops(Easier *easier, const Lift *lift) {
  State after;
  for (int place = 0; place < places_in(&easier->game->rules); place++)
    if (drop(&easier->game->rules, lift, place, &after)) {
      clear_bridges(easier->game, &after);
      open_state(easier, &after);
    }
}

// What is opened last is played on from first, so the moves that take a reserve card come last.
static void play_on(Easier *easier, const State *state) {
  const Game *game = easier->game;
  const Rules *rules = &game->rules;
  Lift lift;
  count_the_talon(game, state, &lift);
  for (int pile = 0; pile < rules->piles; pile++)
    for (int count = 1; count < size_of(state, pile); count++)
      if (count == 1 || rules->runs == ANY_TAIL) {
        lift_from_pile(rules, state, pile, count, &lift);
        open_drops(easier, &lift);
      }
  for (int pile = 0; pile < rules->piles; pile++) {
    if (!size_of(state, pile)) continue;
    lift_from_pile(rules, state, pile, size_of(state, pile), &lift);
    if (refills(rules)) {
      int reserve = largest_reserve(state);
      put_cards(&lift.rest, pile, &game->reserves[reserve][--lift.rest.reserve_sizes[reserve]], 1);
    }
    open_drops(easier, &lift);
  }
  for (int reserve = 0; reserve < rules->reserves; reserve++) {
    if (face_down_in(rules, state->reserve_sizes[reserve]) == state->reserve_sizes[reserve])
      continue;
    lift.rest = *state;
    lift.cards[0] = game->reserves[reserve][--lift.rest.reserve_sizes[reserve]];
    lift.count = 1;
    lift.source = NOWHERE;
    lift.may_be_built = true;
    open_drops(easier, &lift);
  }
}

static void open_start(Easier *easier, State state) {
  take_cards(&state, TALON, 0, size_of(&state, TALON));
  state.cursor = (Cursor){0};
  open_state(easier, &state);
}

bool is_reserve_trapped(const Game *game, const State *start, int32_t most_states) {
  Easier easier = {.game = game, .allowance = {MOST_BYTES, false}};
  if (start->base == NO_BASE) {
    Hops bases;
    list_hops(game, start, EVERY_HOP, &bases);
    for (int index = 0; index < bases.count; index++) {
      State state = *start;
      make_hop(game, &state, bases.hops[index]);
      open_start(&easier, state);
    }
  } else {
    open_start(&easier, *start);
  }

  bool gives_up;
  while (!(gives_up = easier.has_emptied_the_reserve || easier.allowance.ran_out ||
                      (int64_t)easier.visits.entry_count > most_states) &&
         easier.open.bytes) {
    easier.open.bytes -= sizeof(State);
    State state = ((State *)easier.open.items)[LENGTH(easier.open, State)];
    play_on(&easier, &state);
  }
  forget(&easier.open, &easier.allowance);
  forget_visits(&easier.visits, &easier.allowance);
  return !gives_up;
}
