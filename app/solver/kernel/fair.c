// The fair player plans among the cards that it knows, up to the move that shows it another.
// It takes the most promising such end, looks at the new card, and plans again.

#include "beam.h"
#include "players.h"

// A plan is not made longer once so many more hops have found no better end.
enum { PATIENCE = 8, LONGEST_PLAN = 150 };
// With no end in sight the game is as good as lost, so the beam is made this much wider.
enum { WIDENING = 8 };
// Against a promise in the hundreds for a card. It keeps plans short enough to follow.
enum { COST_OF_A_MOVE = 30 };

typedef struct {
  const PromiseWeights *weights;
  const Game *game;
  Allowance *allowance;
  CardSet unknown;
  Visits visits;
  List branches, buds;
  // The best end so far, what it achieves, and how many hops it takes.
  Bud best;
  Goal goal;
  int depth, depth_of_best;
} Planner;

static CardSet unknown_cards(const Game *game, const State *state) {
  const Rules *rules = &game->rules;
  int copies[UNKNOWN + 1] = {0};
  for (int index = 0; index < state->ends[TALON]; index++) copies[state->cards[index]]++;
  for (int reserve = 0; reserve < rules->reserves; reserve++)
    for (int index = 0; index < state->reserve_sizes[reserve]; index++)
      copies[game->reserves[reserve][index]]++;
  CardSet unknown = 0;
  for (Card card = 0; card < FACES; card++) {
    int height = state->base == NO_BASE ? RANKS : height_of(card, state->base);
    copies[card] +=
        (height < state->home[suit_of(card)]) + (height < state->home[suit_of(card) + SUITS]);
    if (copies[card] < rules->decks) unknown |= only(card);
  }
  return unknown;
}

static bool has_unknown_stock(const State *state) {
  return size_of(state, TALON) && top_of(state, TALON) == UNKNOWN;
}

// The draws that turn the next unknown card of the stock.
static Hop turning(const Game *game, const State *state) {
  Hop hop = drawing(state);
  int size = size_of(state, TALON);
  for (bool is_turned = false; !is_turned; hop.draws++) {
    int last = least(hop.cursor.at + draw_size(&game->rules, hop.cursor), size) - 1;
    is_turned = cards_of(state, TALON)[last] == UNKNOWN;
    draw(&game->rules, size, &hop.cursor);
  }
  return hop;
}

// Whether an unknown card has come to the top of a reserve, or from there into a space.
static bool shows_a_reserve_card(const Game *game, const State *state) {
  for (int reserve = 0; reserve < game->rules.reserves; reserve++) {
    int size = state->reserve_sizes[reserve];
    if (size > face_down_in(&game->rules, size) && game->reserves[reserve][size - 1] == UNKNOWN)
      return true;
  }
  for (int pile = 0; pile < game->rules.piles; pile++)
    if (size_of(state, pile) && top_of(state, pile) == UNKNOWN) return true;
  return false;
}

// Any end that shows a card is better than any that only scores.
static void consider(Planner *planner, Goal goal, Bud end) {
  bool shows = goal != SCORE, best_shows = planner->goal != SCORE;
  if (shows != best_shows ? !shows : end.worth <= planner->best.worth) return;
  planner->best = end;
  planner->goal = goal;
  planner->depth_of_best = planner->depth;
}

// `promise` is that of the newest branch.
static void add_buds(Planner *planner, int32_t promise) {
  const Game *game = planner->game;
  uint32_t parent = LENGTH(planner->branches, Branch) - 1;
  const Branch *branch = (Branch *)planner->branches.items + parent;
  const State *before = &branch->state;
  Hops hops;
  list_hops(game, before, WORTH_TRYING, &hops);
  if (has_unknown_stock(before) && before->base != NO_BASE && !hops.is_forced) {
    promise += planner->weights->turns_the_stock;
    consider(planner, TURN_THE_STOCK, (Bud){promise, parent, turning(game, before)});
  }
  for (int index = 0; index < hops.count; index++) {
    State state = *before;
    make_hop(game, &state, hops.hops[index]);
    if (!is_new_visit(&planner->visits, &game->rules, &state, planner->allowance)) continue;
    promise = promise_of(planner->weights, game, &state, planner->unknown) -
              COST_OF_A_MOVE * (branch->moves + moves_in(hops.hops[index]));
    Bud bud = {promise, parent, hops.hops[index]}, *kept;
    if (shows_a_reserve_card(game, &state)) {
      consider(planner, FREE_THE_RESERVE, bud);
    } else if ((kept = extend(&planner->buds, sizeof(Bud), planner->allowance))) {
      *kept = bud;
      consider(planner, SCORE, (Bud){cards_home(&game->rules, &state), parent, bud.hop});
    }
  }
}

static void search_beam(Planner *planner, const State *start, int width) {
  const Game *game = planner->game;
  Branch *root = extend(&planner->branches, sizeof(Branch), planner->allowance);
  if (!root) return;
  *root = (Branch){.state = *start};
  is_new_visit(&planner->visits, &game->rules, start, planner->allowance);
  bool has_base = start->base != NO_BASE;
  add_buds(planner, has_base ? promise_of(planner->weights, game, start, planner->unknown) : 0);

  List ripe = {0};
  while (planner->buds.bytes && ++planner->depth < LONGEST_PLAN &&
         (planner->goal == SCORE || planner->depth <= planner->depth_of_best + PATIENCE)) {
    List emptied = {ripe.items, 0, ripe.capacity};
    ripe = planner->buds;
    planner->buds = emptied;
    sort_buds(&ripe);
    for (int index = 0; index < least(width, LENGTH(ripe, Bud)); index++) {
      Bud bud = ((Bud *)ripe.items)[index];
      if (grow(game, &planner->branches, bud, planner->allowance)) add_buds(planner, bud.worth);
    }
  }
  forget(&ripe, planner->allowance);
}

static Goal plan_with_beam(const PromiseWeights *weights, const Game *game, const State *state,
                           int width, List *hops, Allowance *allowance) {
  Planner planner = {weights, game, allowance, unknown_cards(game, state), .goal = SCORE};
  planner.best.worth = cards_home(&game->rules, state);
  search_beam(&planner, state, width);
  bool has_plan =
      moves_in(planner.best.hop) && trace(&planner.branches, planner.best, hops, allowance);
  forget(&planner.branches, allowance);
  forget(&planner.buds, allowance);
  forget_visits(&planner.visits, allowance);
  return has_plan ? planner.goal : NO_GOAL;
}

Goal make_plan(const PromiseWeights *weights, const Game *game, const State *state, int width,
               List *hops, Allowance *allowance) {
  // Where passes are unlimited, going through the stock first costs nothing but moves.
  if (game->rules.redeals == UNLIMITED && has_unknown_stock(state) && state->base != NO_BASE) {
    Hop *hop = extend(hops, sizeof(Hop), allowance);
    if (hop) *hop = turning(game, state);
    return hop ? TURN_THE_STOCK : NO_GOAL;
  }
  Goal goal = plan_with_beam(weights, game, state, width, hops, allowance);
  if (goal == TURN_THE_STOCK || goal == FREE_THE_RESERVE) return goal;
  hops->bytes = 0;
  return plan_with_beam(weights, game, state, WIDENING * width, hops, allowance);
}

int rehearse(const PromiseWeights *weights, const Game *game, State *state, int width,
             Allowance *allowance) {
  // The unknown cards are the last of the talon, and the first of each reserve.
  int in_stock = size_of(state, TALON) - state->cursor.at, unknown;
  List hops = {0};
  for (Goal goal = TURN_THE_STOCK;; hops.bytes = 0) {
    Game seen_game = *game;
    State seen = *state;
    unknown = in_stock;
    for (int index = 1; index <= in_stock; index++) seen.cards[seen.ends[TALON] - index] = UNKNOWN;
    for (int reserve = 0; reserve < game->rules.reserves; reserve++)
      for (int index = 0; index < face_down_in(&game->rules, seen.reserve_sizes[reserve]);
           index++) {
        seen_game.reserves[reserve][index] = UNKNOWN;
        unknown++;
      }
    if (!unknown || goal == SCORE || goal == NO_GOAL) break;

    goal = make_plan(weights, &seen_game, &seen, width, &hops, allowance);
    if (goal == TURN_THE_STOCK)
      in_stock = most(in_stock - draw_size(&game->rules, state->cursor), 0);
    for (size_t index = 0; index < LENGTH(hops, Hop); index++)
      make_hop(game, state, ((Hop *)hops.items)[index]);
  }
  forget(&hops, allowance);
  return unknown;
}
