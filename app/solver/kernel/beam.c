#include "beam.h"

#include <stdlib.h>
#include <string.h>

static int compare_buds(const void *first, const void *second) {
  const Bud *one = first, *other = second;
  if (one->worth != other->worth) return one->worth > other->worth ? -1 : 1;
  if (one->parent != other->parent) return one->parent < other->parent ? -1 : 1;
  return memcmp(&one->hop, &other->hop, sizeof(Hop));
}

void sort_buds(List *buds) {
  if (buds->bytes) qsort(buds->items, LENGTH(*buds, Bud), sizeof(Bud), compare_buds);
}

const Branch *grow(const Game *game, List *branches, Bud bud, Allowance *allowance) {
  Branch *branch = extend(branches, sizeof(Branch), allowance);
  if (!branch) return NULL;
  const Branch *parent = (Branch *)branches->items + bud.parent;
  *branch = (Branch){parent->state, bud.hop, bud.parent, parent->moves + moves_in(bud.hop)};
  make_hop(game, &branch->state, bud.hop);
  return branch;
}

bool trace(const List *branches, Bud bud, List *hops, Allowance *allowance) {
  const Branch *all = branches->items;
  size_t length = 1;
  for (uint32_t at = bud.parent; at; at = all[at].parent) length++;
  Hop *line = extend(hops, length * sizeof(Hop), allowance);
  if (!line) return false;
  line[--length] = bud.hop;
  for (uint32_t at = bud.parent; at; at = all[at].parent) line[--length] = all[at].hop;
  return true;
}
