// What a beam search keeps. It goes on only from the few best states at each step, so it is quick
// and proves nothing. The fair player plans with one, and another shortens wins.

#pragma once

#include "hops.h"
#include "memory.h"

// A state, and the branch and hop that it came by. The start is branch 0.
typedef struct {
  State state;
  Hop hop;
  uint32_t parent;
  // From the start, draws included.
  int32_t moves;
} Branch;

// A hop that the beam may take, and how good its state looks. Higher is better.
typedef struct {
  int32_t worth;
  uint32_t parent;
  Hop hop;
} Bud;

// Puts the best first. Equals stay in an order that is the same on every machine.
void sort_buds(List *buds);

// Makes the bud's hop, and adds its branch. NULL if memory has run out.
const Branch *grow(const Game *game, List *branches, Bud bud, Allowance *allowance);

// Fills an empty list with the hops from the start to the bud, its own included.
bool trace(const List *branches, Bud bud, List *hops, Allowance *allowance);
