// The simulated players. None of them undoes, and none looks at a card that it has not seen.

#pragma once

#include "promise.h"
#include "search.h"

// What a plan of the fair player achieves.
typedef enum { NO_GOAL, TURN_THE_STOCK, FREE_THE_RESERVE, SCORE } Goal;

// Fills an empty list with hops. Cards that the player has not seen are UNKNOWN, so it cannot peek.
Goal make_plan(const PromiseWeights *weights, const Game *game, const State *state, int width,
               List *hops, Allowance *allowance);

// For fitting weights: follows plans until nothing is unknown or there is no way on.
// Returns how many cards are still unknown.
int rehearse(const PromiseWeights *weights, const Game *game, State *state, int width,
             Allowance *allowance);

// What a simple player's move is for, the most tempting first. Each brings the end nearer, so a
// player cannot go round in circles.
enum {
  RESERVE_HOME,
  RESERVE_TO_TABLEAU,
  OPEN_A_SPACE,
  TABLEAU_HOME,
  UNCOVER,
  WASTE_HOME,
  WASTE_TO_TABLEAU,
  // With a waste card, while the reserve could still have used the space.
  SPEND_A_SPACE,
  AIMS
};

typedef struct {
  // How keen the player is on each aim. One with 0 is never pursued.
  uint32_t keenness[AIMS];
  // At how many choices in a hundred they overlook everything and draw.
  uint32_t slips;
  // Whether they choose as the base the rank that they can see most of, or any.
  uint32_t studies_base;
} Style;

// Plays until the game is won or the player gives up, and says which.
bool play_simply(const Game *game, State state, const Style *style, uint64_t luck, Line *line);

// The move that most people would make, among those that cannot be reversed, if there is one.
void find_tempting_move(const Game *game, const State *state, Line *line);
