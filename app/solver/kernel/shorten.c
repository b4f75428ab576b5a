// Makes a win one that a person might play: few draws, and no hop without a purpose.

#include <string.h>

#include "beam.h"
#include "search.h"

enum { BEAM_WIDTH = 24 };
// The search for detours takes time in the square of a line's length.
enum { MOST_HOPS_TO_COMB = 600 };
// A hop has fewer moves than this, so the beam needs only this many lists, used in turn.
enum { LISTS = UINT8_MAX + 1 };
// Notes on a state.
enum { ON_THE_OLD_LINE = 1, GROWN = 2 };

// Roughly, how many cards have gone where they should, in tenths.
static int32_t progress_in(const Rules *rules, const State *state) {
  int spaces = 0;
  for (int pile = 0; pile < rules->piles; pile++) spaces += !size_of(state, pile);
  return 10 * (cards_home(rules, state) + lowest_foundation(rules, state) + spaces) -
         30 * cards_in_reserve(state) - 6 * size_of(state, TALON);
}

typedef struct {
  const Game *game;
  Allowance *allowance;
  Visits notes;
  List branches, buds_by_moves[LISTS];
} Shortcuts;

static void add_buds(Shortcuts *beam) {
  uint32_t parent = LENGTH(beam->branches, Branch) - 1;
  const Branch *branch = (Branch *)beam->branches.items + parent;
  const State *before = &branch->state;
  Hops hops;
  list_hops(beam->game, before, WORTH_TRYING, &hops);
  for (int index = 0; index < hops.count; index++) {
    Hop hop = hops.hops[index];
    State state = *before;
    make_hop(beam->game, &state, hop);
    List *buds = &beam->buds_by_moves[(branch->moves + moves_in(hop)) % LISTS];
    Bud *bud = extend(buds, sizeof(Bud), beam->allowance);
    if (bud) *bud = (Bud){progress_in(&beam->game->rules, &state), parent, hop};
  }
}

// Goes on from the best states that take so many moves. Returns a bud that wins, if there is one.
static const Bud *grow_the_best(Shortcuts *beam, int moves) {
  List *buds = &beam->buds_by_moves[moves % LISTS];
  sort_buds(buds);
  for (size_t index = 0, grown = 0; index < LENGTH(*buds, Bud); index++) {
    const Bud *bud = (Bud *)buds->items + index;
    const Branch *branch = grow(beam->game, &beam->branches, *bud, beam->allowance);
    if (!branch) break;
    if (is_won(&branch->state)) return bud;
    uint8_t *note = note_on(&beam->notes, &beam->game->rules, &branch->state, beam->allowance);
    if (note && !(*note & GROWN) && (grown < BEAM_WIDTH || *note & ON_THE_OLD_LINE)) {
      *note |= GROWN;
      grown++;
      add_buds(beam);
    } else {
      beam->branches.bytes -= sizeof(Branch);
    }
  }
  buds->bytes = 0;
  return NULL;
}

// A beam search by the number of moves, draws included. The states of the old line always stay in
// the beam, so it wins at least as soon.
static void take_shortcuts(const Game *game, const State *start, List *win, Allowance *allowance) {
  Shortcuts beam = {.game = game, .allowance = allowance};
  State state = *start;
  int old_moves = 0;
  for (size_t index = 0; index < LENGTH(*win, Hop); index++) {
    Hop hop = ((Hop *)win->items)[index];
    make_hop(game, &state, hop);
    old_moves += moves_in(hop);
    uint8_t *note = note_on(&beam.notes, &game->rules, &state, allowance);
    if (note) *note = ON_THE_OLD_LINE;
  }

  Branch *root = extend(&beam.branches, sizeof(Branch), allowance);
  if (root) {
    *root = (Branch){.state = *start};
    add_buds(&beam);
  }
  const Bud *last = NULL;
  for (int moves = 1; moves < least(old_moves, LONGEST_LINE) && !last && !allowance->ran_out;
       moves++)
    last = grow_the_best(&beam, moves);
  List shorter = {0};
  if (last && trace(&beam.branches, *last, &shorter, allowance)) {
    forget(win, allowance);
    *win = shorter;
  }
  for (int list = 0; list < LISTS; list++) forget(&beam.buds_by_moves[list], allowance);
  forget(&beam.branches, allowance);
  forget_visits(&beam.notes, allowance);
}

// What a hop does, in words that keep their meaning when an earlier hop is left out.
static int meaning_of(const State *state, Hop hop) {
  int onto = hop.target >= TALON         ? FACES + hop.target
             : fills_a_space(state, hop) ? FACES
                                         : top_of(state, hop.target);
  return hop.card << 16 | most(hop.source, TALON - 1) << 8 | onto;
}

// Makes those of the meant hops that still apply. Returns how many, or 0 if they do not win in
// fewer moves than given.
static int follow(const Game *game, State state, const int *meanings, int count, int moves,
                  Hop *taken) {
  int length = 0;
  for (int meant = 0; meant < count; meant++) {
    Hops hops;
    list_hops(game, &state, WORTH_TRYING, &hops);
    int index = 0;
    while (index < hops.count && meaning_of(&state, hops.hops[index]) != meanings[meant]) index++;
    if (index < hops.count) {
      make_hop(game, &state, taken[length++] = hops.hops[index]);
      if ((moves -= moves_in(hops.hops[index])) <= 0) return 0;
    } else if ((meanings[meant] & 0xff) == FACES + HOME) {
      return 0;
    }
  }
  return is_won(&state) ? length : 0;
}

// Drops each hop to the tableau that the rest of the line can do without.
static void drop_detours(const Game *game, State state, List *win) {
  Hop *hops = win->items, rest[MOST_HOPS_TO_COMB];
  int length = LENGTH(*win, Hop), meanings[MOST_HOPS_TO_COMB];
  if (length > MOST_HOPS_TO_COMB) return;
  for (int first = 0; first < length;) {
    int moves = 0, kept = 0;
    if (hops[first].target != HOME) {
      State later = state;
      for (int index = first; index < length; index++) {
        meanings[index] = meaning_of(&later, hops[index]);
        moves += moves_in(hops[index]);
        make_hop(game, &later, hops[index]);
      }
      kept = follow(game, state, meanings + first + 1, length - first - 1, moves, rest);
    }
    if (kept) {
      memcpy(hops + first, rest, kept * sizeof(Hop));
      length = first + kept;
    } else {
      make_hop(game, &state, hops[first++]);
    }
  }
  win->bytes = length * sizeof(Hop);
}

void shorten(const Game *game, const State *start, List *win, Allowance *allowance) {
  drop_detours(game, *start, win);
  take_shortcuts(game, start, win, allowance);
  drop_detours(game, *start, win);
}
