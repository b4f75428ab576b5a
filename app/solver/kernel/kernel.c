// All that Python can call. Each function checks its layout, and answers BAD_INPUT to a bad one.
// The kernel keeps nothing between calls but the searches that it hands out, so any number of
// threads can use it at once.

#include <string.h>

#include "players.h"

#ifdef _WIN32
#define PUBLIC __declspec(dllexport)
#else
#define PUBLIC __attribute__((visibility("default")))
#endif

enum { BAD_INPUT = -1 };
enum { BYTES_FOR_A_BEAM = 128 << 20, WIDEST_BEAM = 1 << 16 };

#define AS_TEXT(name) #name " "
PUBLIC const char *kabale_guide_features(void) { return GUIDE_FEATURES(AS_TEXT); }
PUBLIC const char *kabale_promise_features(void) { return PROMISE_FEATURES(AS_TEXT); }
PUBLIC int kabale_largest_weight(void) { return LARGEST_WEIGHT; }

static bool spell_all(const List *hops, Line *line) {
  line->length = 0;
  for (size_t index = 0; index < LENGTH(*hops, Hop); index++)
    if (!spell_out(((Hop *)hops->items)[index], line)) return false;
  return true;
}

// Spells out one of the layout's hops, and returns how many it has.
PUBLIC int kabale_hop(const Layout *layout, bool only_worth_trying, int index, Line *line) {
  Game game;
  State state;
  if (!read_layout(layout, false, &game, &state)) return BAD_INPUT;
  Hops hops;
  list_hops(&game, &state, only_worth_trying ? WORTH_TRYING : EVERY_HOP, &hops);
  if (index >= 0 && index < hops.count) spell_out(hops.hops[index], line);
  return hops.count;
}

PUBLIC Search *kabale_new_search(const GuideWeights *weights, uint32_t most_bytes) {
  return new_search(weights, most_bytes);
}

// What a search knows holds only for the same rules, and the same reserves and talon. So when it
// starts again, those must be what its last start's came from.
static bool could_lead_to(const Game *game, const State *state, const Search *search) {
  if (memcmp(&game->rules, &search->game.rules, sizeof(Rules))) return false;
  for (int reserve = 0; reserve < MOST_RESERVES; reserve++) {
    int size = search->start.reserve_sizes[reserve];
    if (state->reserve_sizes[reserve] < size) return false;
    if (memcmp(game->reserves[reserve], search->game.reserves[reserve], size)) return false;
  }
  int found = 0, wanted = size_of(&search->start, TALON);
  for (int place = 0; place < size_of(state, TALON) && found < wanted; place++)
    found += cards_of(state, TALON)[place] == cards_of(&search->start, TALON)[found];
  return found == wanted;
}

PUBLIC int kabale_start_search(Search *search, const Layout *layout) {
  Game game;
  State state;
  if (!read_layout(layout, false, &game, &state)) return BAD_INPUT;
  if (search->progress.verdict != LOST || !could_lead_to(&game, &state, search))
    clear_search(search);
  start_search(search, &game, &state);
  return 0;
}

PUBLIC void kabale_run_search(Search *search, int32_t until_states, Progress *progress) {
  run_search(search, until_states);
  *progress = search->progress;
}

// False if the search has no win, or only one that is too long to be played.
PUBLIC int kabale_win(Search *search, bool shortened, Line *line) {
  if (search->progress.verdict != WON) return false;
  // The search is over, and the beam can have its memory.
  forget_states(search);
  if (shortened) shorten(&search->game, &search->start, &search->win, &search->allowance);
  return spell_all(&search->win, line);
}

PUBLIC void kabale_free_search(Search *search) { free_search(search); }

PUBLIC int kabale_is_reserve_trapped(const Layout *layout, int32_t most_states) {
  Game game;
  State state;
  if (!read_layout(layout, false, &game, &state)) return BAD_INPUT;
  return is_reserve_trapped(&game, &state, most_states);
}

// Returns the goal.
PUBLIC int kabale_plan(const Layout *layout, const PromiseWeights *weights, int width, Line *line) {
  Game game;
  State state;
  if (!read_layout(layout, true, &game, &state) || width < 1 || width > WIDEST_BEAM)
    return BAD_INPUT;
  Allowance allowance = {BYTES_FOR_A_BEAM, false};
  List hops = {0};
  Goal goal = make_plan(weights, &game, &state, width, &hops, &allowance);
  if (!spell_all(&hops, line)) goal = NO_GOAL;
  forget(&hops, &allowance);
  return goal;
}

// The search starts from where the rehearsal ends. Returns how many cards are still unknown there.
PUBLIC int kabale_rehearse(const Layout *layout, const PromiseWeights *weights, int width,
                           Search *search) {
  Game game;
  State state;
  if (!read_layout(layout, false, &game, &state) || width < 1 || width > WIDEST_BEAM)
    return BAD_INPUT;
  Allowance allowance = {BYTES_FOR_A_BEAM, false};
  int unknown = rehearse(weights, &game, &state, width, &allowance);
  clear_search(search);
  start_search(search, &game, &state);
  return unknown;
}

// Returns whether the player won.
PUBLIC int kabale_play_simply(const Layout *layout, const Style *style, uint64_t luck, Line *line) {
  Game game;
  State state;
  if (!read_layout(layout, false, &game, &state)) return BAD_INPUT;
  return play_simply(&game, state, style, luck, line);
}

PUBLIC int kabale_tempting_move(const Layout *layout, Line *line) {
  Game game;
  State state;
  if (!read_layout(layout, false, &game, &state)) return BAD_INPUT;
  find_tempting_move(&game, &state, line);
  return 0;
}
