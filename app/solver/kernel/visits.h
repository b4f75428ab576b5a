// The states that a search has been to. Whole states are compared, and never just their hashes.

#pragma once

#include "memory.h"
#include "state.h"

// A hash table. All zeros is an empty one.
typedef struct {
  struct Slot *slots;
  size_t slot_count, entry_count;
  List entries;
} Visits;

// Records the visit, and says whether it offers anything that the earlier ones did not.
// Also false if memory has run out.
bool is_new_visit(Visits *visits, const Rules *rules, const State *state, Allowance *allowance);

// A byte for the caller's own use, which belongs to just this state, cursor and all.
// It is 0 at first. NULL if memory has run out. A table serves either this or the above.
uint8_t *note_on(Visits *visits, const Rules *rules, const State *state, Allowance *allowance);

void forget_visits(Visits *visits, Allowance *allowance);
