// The search for a win. If it runs out of hops to try, there is none.
//
// It keeps a queue for each depth, and sweeps them again and again, best hop first. One sweep
// follows a promising line to its end. With a single queue the search would then drown in that
// line's variations. Here the early choices get as many tries as the late ones.

#include "search.h"

// A line can shuffle runs between piles all but for ever. So the first sweep stops at this depth,
// and each later one may go one deeper.
enum { FIRST_DEPTH_LIMIT = 500 };

// A state that has been visited. Only the used part of it is kept, so nodes differ in size,
// and each is known by where it lies in their list.
typedef struct {
  // The talon cards that can be played here.
  CardSet on_offer;
  uint32_t parent;
  Hop from_parent;
  State state;
} Node;

// Most hops are never taken, so the states that they lead to are not worked out yet.
typedef struct {
  int32_t cost;
  uint32_t node;
  Hop hop;
} Waiting;

// The newest wins a tie.
static bool goes_before(Waiting one, Waiting other) {
  return one.cost != other.cost ? one.cost < other.cost : one.node > other.node;
}

// A queue is a heap: each item goes before the two at twice its index plus one and plus two.
static void push(Search *search, List *queue, Waiting item) {
  if (!extend(queue, sizeof item, &search->allowance)) return;
  Waiting *heap = queue->items;
  size_t at = LENGTH(*queue, Waiting) - 1;
  for (; at && goes_before(item, heap[(at - 1) / 2]); at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = item;
  search->waiting++;
}

static Waiting pop(Search *search, List *queue) {
  queue->bytes -= sizeof(Waiting);
  size_t length = LENGTH(*queue, Waiting), at = 0;
  Waiting *heap = queue->items, first = heap[0], last = heap[length];
  for (size_t next; (next = 2 * at + 1) < length; at = next) {
    next += next + 1 < length && goes_before(heap[next + 1], heap[next]);
    if (!goes_before(heap[next], last)) break;
    heap[at] = heap[next];
  }
  heap[at] = last;
  search->waiting--;
  return first;
}

static const Node *node_at(const Search *search, uint32_t at) {
  return (const Node *)((const char *)search->nodes.items + at);
}

static void queue_hops(Search *search, size_t depth, const State *state, Waiting taken,
                       CardSet passed_over) {
  Hops hops;
  list_hops(&search->game, state, WORTH_TRYING, &hops);
  if (!hops.count) return;
  if (depth == LENGTH(search->queues, List)) {
    List *queue = extend(&search->queues, sizeof(List), &search->allowance);
    if (!queue) return;
    *queue = (List){0};
  }

  // A whole node is made, and what its state does not use is left for the next.
  uint32_t at = search->nodes.bytes;
  Node *node = extend(&search->nodes, sizeof(Node), &search->allowance);
  if (!node) return;
  search->nodes.bytes -= (sizeof(Node) - offsetof(Node, state) - bytes_in(state)) / 8 * 8;
  *node = (Node){0, taken.node, taken.hop, *state};

  int32_t costs[MOST_HOPS];
  price_hops(search->guide, &search->game, state, &hops, passed_over, costs);
  for (int index = 0; index < hops.count; index++) {
    Hop hop = hops.hops[index];
    if (hop.source == TALON) node->on_offer |= only(hop.card);
    push(search, (List *)search->queues.items + depth, (Waiting){costs[index], at, hop});
  }
}

static void write_win(Search *search, Waiting last) {
  Hop *win = extend(&search->win, (search->depth + 1) * sizeof(Hop), &search->allowance);
  if (!win) return;
  win[search->depth] = last.hop;
  const Node *node = node_at(search, last.node);
  for (size_t depth = search->depth; depth; depth--, node = node_at(search, node->parent))
    win[depth - 1] = node->from_parent;
}

void start_sweep(Search *search) {
  search->depth = 0;
  search->depth_limit = FIRST_DEPTH_LIMIT;
  queue_hops(search, 0, &search->start, (Waiting){0}, 0);
}

bool step_sweep(Search *search) {
  while (search->waiting && !search->allowance.ran_out) {
    if (search->depth >= LENGTH(search->queues, List) || search->depth == search->depth_limit) {
      search->depth = 0;
      search->depth_limit++;
    }
    // A hop to a state that has been visited does not count as this depth's try.
    List *queue = (List *)search->queues.items + search->depth;
    while (queue->bytes) {
      Waiting next = pop(search, queue);
      const Node *node = node_at(search, next.node);
      State state = node->state;
      make_hop(&search->game, &state, next.hop);
      if (arrive(search, &state)) {
        queue_hops(search, ++search->depth, &state, next, node->on_offer);
        return true;
      }
      if (search->progress.verdict == WON) {
        write_win(search, next);
        return true;
      }
    }
    search->depth++;
  }
  return false;
}

void forget_sweep(Search *search) {
  for (size_t depth = 0; depth < LENGTH(search->queues, List); depth++)
    forget((List *)search->queues.items + depth, &search->allowance);
  forget(&search->queues, &search->allowance);
  forget(&search->nodes, &search->allowance);
  search->waiting = 0;
}
