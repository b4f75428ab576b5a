// A card is a small number, and a set of cards is one 64-bit number with a bit for each.
// So a question about all the cards at once, such as which of them can be built on these,
// takes a few shifts.

#pragma once

#include <stdbool.h>
#include <stdint.h>

// Four times the rank, plus the suit: the ace of clubs is 0 and the king of spades 51.
// Twins have the same number, since no rule tells them apart.
typedef uint8_t Card;
typedef uint64_t CardSet;

enum { SUITS = 4, RANKS = 13, FACES = 52, MOST_CARDS = 2 * FACES };
// A card that the player has not seen. It is in no set that a rule makes, so it never plays.
enum { UNKNOWN = 63 };

#define ALL_CARDS UINT64_C(0xfffffffffffff)
#define CLUBS UINT64_C(0x1111111111111)
#define ACES UINT64_C(0xf)
#define KINGS (ACES << (FACES - SUITS))

static inline int rank_of(Card card) { return card / SUITS; }
static inline int suit_of(Card card) { return card % SUITS; }

// How many cards go on a foundation before this one.
static inline int height_of(Card card, int base) {
  int height = rank_of(card) - base;
  return height < 0 ? height + RANKS : height;
}

static inline CardSet only(Card card) { return (CardSet)1 << card; }
static inline bool has(CardSet cards, Card card) { return cards >> card & 1; }
static inline int count_of(CardSet cards) { return __builtin_popcountll(cards); }
static inline Card first_of(CardSet cards) { return (Card)__builtin_ctzll(cards); }

// The same suits, so many ranks higher. The ace comes after the king.
static inline CardSet raised(CardSet cards, int ranks) {
  return (cards << ranks * SUITS | cards >> (FACES - ranks * SUITS)) & ALL_CARDS;
}

static inline int least(int one, int other) { return one < other ? one : other; }
static inline int most(int one, int other) { return one > other ? one : other; }

// Spreads the bits of a number, for hash tables and for chance.
static inline uint64_t scrambled(uint64_t bits) {
  bits = (bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15);
  bits = (bits ^ bits >> 29) * UINT64_C(0x9e3779b97f4a7c15);
  return bits ^ bits >> 32;
}
