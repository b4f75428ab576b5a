#include "visits.h"

#include <string.h>

// An entry is a key's length, the key, and then some bytes of notes.
typedef struct Slot {
  uint32_t hash;
  // Where in the entries its key begins. 0 is a free slot.
  uint32_t key_at;
} Slot;

typedef struct {
  int length;
  // With room for the zeros that fill its last eight bytes.
  uint8_t bytes[sizeof(State) + 8];
} Key;

enum { FIRST_SLOT_COUNT = 256, TOP_OF_A_PILE = 0x80 };

static void append(Key *key, const uint8_t *bytes, int count) {
  memcpy(key->bytes + key->length, bytes, count);
  key->length += count;
}

// Pruning: the piles are listed in the order of their cards, since no rule tells one from another.
static void write_arrangement(const Rules *rules, const State *state, Key *key) {
  key->bytes[0] = state->base;
  for (int suit = 0; suit < SUITS; suit++)
    key->bytes[1 + suit] = state->home[suit] | state->home[suit + SUITS] << 4;
  memcpy(key->bytes + 1 + SUITS, state->reserve_sizes, MOST_RESERVES);
  key->length = 1 + SUITS + rules->reserves;
  int order[MOST_PILES], count = 0;
  for (int pile = 0; pile < rules->piles; pile++) {
    if (!size_of(state, pile)) continue;
    int sorted_by = cards_of(state, pile)[0] << 16 | top_of(state, pile) << 8 | pile, at = count++;
    for (; at && order[at - 1] > sorted_by; at--) order[at] = order[at - 1];
    order[at] = sorted_by;
  }
  for (int index = 0; index < count; index++) {
    int pile = order[index] & 0xff;
    append(key, cards_of(state, pile), size_of(state, pile));
    key->bytes[key->length - 1] |= TOP_OF_A_PILE;
  }
  // With one deck the talon is whatever is nowhere else. With two, either twin may have left it.
  if (rules->decks > 1) append(key, cards_of(state, TALON), size_of(state, TALON));
}

static uint32_t hash_of(Key *key) {
  memset(key->bytes + key->length, 0, 8);
  uint64_t hash = 0, word;
  for (int at = 0; at < key->length; at += 8) {
    memcpy(&word, key->bytes + at, 8);
    hash = (hash ^ hash >> 31 ^ word) * UINT64_C(0x9e3779b97f4a7c15);
  }
  return (uint32_t)scrambled(hash);
}

static bool double_slots(Visits *visits, Allowance *allowance) {
  size_t count = visits->slot_count ? 2 * visits->slot_count : FIRST_SLOT_COUNT;
  Slot *slots = take_zeros(allowance, count * sizeof(Slot));
  if (!slots) return false;
  for (size_t old = 0; old < visits->slot_count; old++) {
    if (!visits->slots[old].key_at) continue;
    size_t at = visits->slots[old].hash & (count - 1);
    while (slots[at].key_at) at = (at + 1) & (count - 1);
    slots[at] = visits->slots[old];
  }
  give_back(allowance, visits->slots, visits->slot_count * sizeof(Slot));
  visits->slots = slots;
  visits->slot_count = count;
  return true;
}

// The key's notes, which are zeros if it is new. A slot that is taken passes the key to the next.
static uint8_t *notes_of(Visits *visits, Key *key, int note_bytes, Allowance *allowance) {
  bool is_crowded = visits->entry_count >= visits->slot_count / 4 * 3;
  if (is_crowded && !double_slots(visits, allowance)) return NULL;
  uint32_t hash = hash_of(key);
  size_t last = visits->slot_count - 1, at = hash & last;
  for (; visits->slots[at].key_at; at = (at + 1) & last) {
    if (visits->slots[at].hash != hash) continue;
    uint8_t *stored = (uint8_t *)visits->entries.items + visits->slots[at].key_at;
    if (stored[-1] == key->length && !memcmp(stored, key->bytes, key->length))
      return stored + key->length;
  }
  uint32_t key_at = visits->entries.bytes + 1;
  uint8_t *entry = extend(&visits->entries, 1 + key->length + note_bytes, allowance);
  if (!entry) return NULL;
  visits->slots[at] = (Slot){hash, key_at};
  visits->entry_count++;
  entry[0] = key->length;
  memcpy(entry + 1, key->bytes, key->length);
  return memset(entry + 1 + key->length, 0, note_bytes);
}

static int common_divisor(int one, int other) {
  return other ? common_divisor(other, one % other) : one;
}

// Pruning: the cursor matters only for which talon card is played next, and playing that card sets
// it anew. So a visit is no use if an earlier one could reach all the cards that it can.
//
// Draws of three keep the cursor in one of three lanes. In each lane, an earlier cursor reaches all
// that a later one does. So an arrangement's notes are how early each lane has been entered.
bool is_new_visit(Visits *visits, const Rules *rules, const State *state, Allowance *allowance) {
  Cursor cursor = state->cursor;
  int lanes = draw_size(rules, cursor), size = size_of(state, TALON);
  int lane = cursor.at % lanes, earliness = UINT8_MAX - cursor.at;
  bool is_limited = cursor.redeals_left != UNLIMITED;
  if (rules->carry_over) {
    // In a ring every card of a lane comes round, and the lanes may run into each other.
    lane = size ? cursor.at % common_divisor(size, least(lanes, size)) : 0;
    earliness = UINT8_MAX;
  } else if (!is_limited && (!lane || cursor.at == size)) {
    // The next pass reaches all of the first lane, and there is nothing else to reach.
    lane = 0;
    earliness = UINT8_MAX;
  }

  Key key;
  write_arrangement(rules, state, &key);
  // Where a draw chooses a refill, the cursor matters in itself. Only when cards are drawn one by
  // one is any place in an earlier pass as good as any in a later.
  bool needs_cursor = rules->spaces == REFILLED_THEN_FROM_WASTE;
  if (needs_cursor) append(&key, &cursor.at, 1);
  if (is_limited && (needs_cursor || rules->draw_size > 1)) append(&key, &cursor.redeals_left, 1);
  uint16_t earliest, offered = cursor.redeals_left << 8 | earliness;

  uint8_t *notes = notes_of(visits, &key, lanes * sizeof earliest, allowance);
  if (!notes) return false;
  memcpy(&earliest, notes + lane * sizeof earliest, sizeof earliest);
  if (offered <= earliest) return false;
  memcpy(notes + lane * sizeof offered, &offered, sizeof offered);
  if (!is_limited && !rules->carry_over) memset(notes, UINT8_MAX, sizeof earliest);
  return true;
}

uint8_t *note_on(Visits *visits, const Rules *rules, const State *state, Allowance *allowance) {
  Key key;
  write_arrangement(rules, state, &key);
  append(&key, (const uint8_t *)&state->cursor, sizeof(Cursor));
  return notes_of(visits, &key, 1, allowance);
}

void forget_visits(Visits *visits, Allowance *allowance) {
  give_back(allowance, visits->slots, visits->slot_count * sizeof(Slot));
  forget(&visits->entries, allowance);
  *visits = (Visits){0};
}
