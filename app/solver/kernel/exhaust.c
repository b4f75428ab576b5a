// A search with no guide, depth first. It proves a loss sooner than a sweep and in a fifth of the
// memory, but is far slower to find a win.

#include "search.h"

// A state on the present line.
typedef struct {
  State state;
  Hop taken;
  // Its hops are the last of those that are untried.
  int hops_left;
} Step;

static void enter(Search *search, const State *state) {
  Hops hops;
  list_hops(&search->game, state, WORTH_TRYING, &hops);
  if (!hops.count) return;
  Hop *untried = extend(&search->untried, hops.count * sizeof(Hop), &search->allowance);
  Step *step = extend(&search->steps, sizeof(Step), &search->allowance);
  if (!untried || !step) return;
  step->state = *state;
  step->hops_left = hops.count;
  // The last is tried first. Hops without draws go there: they keep the most cards within reach,
  // so fewer states have to be visited again from a better cursor.
  int first = 0, last = hops.count;
  for (int index = hops.count - 1; index >= 0; index--)
    if (hops.hops[index].draws) untried[first++] = hops.hops[index];
  for (int index = 0; index < hops.count; index++)
    if (!hops.hops[index].draws) untried[--last] = hops.hops[index];
}

static void write_win(Search *search) {
  size_t length = LENGTH(search->steps, Step);
  Hop *win = extend(&search->win, length * sizeof(Hop), &search->allowance);
  for (size_t index = 0; win && index < length; index++)
    win[index] = ((Step *)search->steps.items)[index].taken;
}

void start_exhaustion(Search *search) { enter(search, &search->start); }

bool step_exhaustion(Search *search) {
  while (search->steps.bytes && !search->allowance.ran_out) {
    Step *step = (Step *)search->steps.items + LENGTH(search->steps, Step) - 1;
    if (!step->hops_left--) {
      search->steps.bytes -= sizeof(Step);
      continue;
    }
    search->untried.bytes -= sizeof(Hop);
    step->taken = ((Hop *)search->untried.items)[LENGTH(search->untried, Hop)];
    State state = step->state;
    make_hop(&search->game, &state, step->taken);
    if (arrive(search, &state)) {
      enter(search, &state);
      return true;
    }
    if (search->progress.verdict == WON) {
      write_win(search);
      return true;
    }
  }
  return false;
}
