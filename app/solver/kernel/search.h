// The searches. Each does as much work as it is told to, and can then be told to do more.

#pragma once

#include "guide.h"
#include "visits.h"

typedef enum { UNDECIDED, WON, LOST, OUT_OF_MEMORY } Verdict;

typedef struct {
  int32_t verdict;
  // How many states have been visited, and how far the best of them got.
  int32_t states, most_home, fewest_in_reserve;
} Progress;

typedef struct {
  Game game;
  State start;
  Progress progress;
  Allowance allowance;
  Visits visits;
  // The hops that win, once there are any.
  List win;
  // A sweep has a guide, the states that it has visited, and a queue of hops for each depth.
  Guide *guide;
  List nodes, queues;
  size_t depth, depth_limit, waiting;
  // An exhaustive search has the states of its present line, and the hops that they have left.
  List steps, untried;
} Search;

// With weights it sweeps, and without them it is exhaustive. NULL if there is no memory.
Search *new_search(const GuideWeights *weights, size_t most_bytes);
// Once a search has proved a loss, it can start again from an earlier position of the same game,
// and will skip the states that it knows to be lost.
void start_search(Search *search, const Game *game, const State *start);
void run_search(Search *search, int32_t until_states);
// Gives back the memory of all but the win, or of everything so that it is as good as new.
void forget_states(Search *search);
void clear_search(Search *search);
void free_search(Search *search);

// True is a proof that the state is lost. False says nothing.
bool is_waste_buried(const Game *game, const State *state);
bool is_reserve_trapped(const Game *game, const State *start, int32_t most_states);

// Whether the search should go on from this state. A win sets the verdict.
static inline bool arrive(Search *search, const State *state) {
  Progress *progress = &search->progress;
  if (is_won(state)) progress->verdict = WON;
  if (!is_new_visit(&search->visits, &search->game.rules, state, &search->allowance)) return false;
  progress->states++;
  progress->most_home = most(progress->most_home, cards_home(&search->game.rules, state));
  progress->fewest_in_reserve = least(progress->fewest_in_reserve, cards_in_reserve(state));
  return progress->verdict != WON && !is_waste_buried(&search->game, state);
}

// Each search has a start, and a step that visits one more state or says that there is none.
void start_sweep(Search *search);
bool step_sweep(Search *search);
void forget_sweep(Search *search);
void start_exhaustion(Search *search);
bool step_exhaustion(Search *search);

// Makes a win one that a person might play: few draws, and no hop without a purpose.
void shorten(const Game *game, const State *start, List *win, Allowance *allowance);
