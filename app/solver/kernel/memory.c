#include "memory.h"

#include <stdlib.h>

static void *charged(Allowance *allowance, void *memory, size_t bytes) {
  if (memory)
    allowance->bytes_left -= bytes;
  else
    allowance->ran_out = true;
  return memory;
}

void *take_zeros(Allowance *allowance, size_t bytes) {
  return charged(allowance, bytes <= allowance->bytes_left ? calloc(bytes, 1) : NULL, bytes);
}

bool make_room(List *list, size_t bytes, Allowance *allowance) {
  // A small list doubles. A large one grows more slowly, so little of the allowance lies unused.
  size_t more = bytes + 512 + (list->capacity < 1 << 16 ? list->capacity : list->capacity / 4);
  void *items = more <= allowance->bytes_left ? realloc(list->items, list->capacity + more) : NULL;
  if (!charged(allowance, items, more)) return false;
  list->items = items;
  list->capacity += more;
  return true;
}

void give_back(Allowance *allowance, void *memory, size_t bytes) {
  if (memory) allowance->bytes_left += bytes;
  free(memory);
}

void forget(List *list, Allowance *allowance) {
  give_back(allowance, list->items, list->capacity);
  *list = (List){0};
}
