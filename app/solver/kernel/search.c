// What the two searches share.

#include "search.h"

#include <string.h>

Search *new_search(const GuideWeights *weights, size_t most_bytes) {
  Allowance for_itself = {sizeof(Search) + sizeof(Guide), false};
  Search *search = take_zeros(&for_itself, sizeof(Search));
  if (!search) return NULL;
  search->allowance.bytes_left = most_bytes;
  if (!weights) return search;
  if (!(search->guide = take_zeros(&for_itself, sizeof(Guide)))) {
    free_search(search);
    return NULL;
  }
  search->guide->weights = *weights;
  return search;
}

void start_search(Search *search, const Game *game, const State *start) {
  search->game = *game;
  search->start = *start;
  search->progress.verdict = UNDECIDED;
  search->progress.fewest_in_reserve = cards_in_reserve(start);
  if (arrive(search, start))
    (search->guide ? start_sweep : start_exhaustion)(search);
  else if (search->progress.verdict != WON)
    search->progress.verdict = search->allowance.ran_out ? OUT_OF_MEMORY : LOST;
}

void run_search(Search *search, int32_t until_states) {
  Progress *progress = &search->progress;
  while (progress->verdict == UNDECIDED && progress->states < until_states) {
    bool goes_on = search->guide ? step_sweep(search) : step_exhaustion(search);
    if (search->allowance.ran_out)
      progress->verdict = OUT_OF_MEMORY;
    else if (!goes_on)
      progress->verdict = LOST;
  }
}

void forget_states(Search *search) {
  forget_sweep(search);
  forget_visits(&search->visits, &search->allowance);
  forget(&search->steps, &search->allowance);
  forget(&search->untried, &search->allowance);
}

void clear_search(Search *search) {
  forget_states(search);
  forget(&search->win, &search->allowance);
  if (search->guide && search->progress.states)
    memset(search->guide->times_met, 0, sizeof search->guide->times_met);
  search->progress = (Progress){0};
  search->allowance.ran_out = false;
}

void free_search(Search *search) {
  Allowance for_itself = {0};
  forget_states(search);
  forget(&search->win, &search->allowance);
  give_back(&for_itself, search->guide, sizeof(Guide));
  give_back(&for_itself, search, sizeof(Search));
}
