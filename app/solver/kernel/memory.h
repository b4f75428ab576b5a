// Lists that grow, within an allowance. This is the only place where the kernel asks for memory.

#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  size_t bytes_left;
  // Once this is set, something was left out, and a search that ends has proved nothing.
  bool ran_out;
} Allowance;

// Items of any one type. All zeros is an empty list. Growing it may move them.
typedef struct {
  void *items;
  size_t bytes, capacity;
} List;

#define LENGTH(list, Type) ((list).bytes / sizeof(Type))

// Both give NULL or false if the allowance or the machine has no more.
void *take_zeros(Allowance *allowance, size_t bytes);
bool make_room(List *list, size_t bytes, Allowance *allowance);

void give_back(Allowance *allowance, void *memory, size_t bytes);
void forget(List *list, Allowance *allowance);

// Room for so many more bytes at the end of the list, or NULL.
static inline void *extend(List *list, size_t bytes, Allowance *allowance) {
  if (list->bytes + bytes > list->capacity && !make_room(list, bytes, allowance)) return NULL;
  list->bytes += bytes;
  return (char *)list->items + list->bytes - bytes;
}
