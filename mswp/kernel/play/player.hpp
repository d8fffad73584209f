#pragma once

#include <optional>
#include <vector>

#include "count/counter.hpp"
#include "play/guesser.hpp"
#include "play/minefield.hpp"
#include "play/python_random.hpp"
#include "play/rules.hpp"

namespace mswp {

// Plays whole games on one graph, and guesses only when no cell is forced safe. If it may not
// guess, the game is then lost.
class Player {
public:
    Player(const Graph& graph, Strategy strategy, bool may_guess, StopCheck& stop_check)
        : graph_(graph),
          strategy_(strategy),
          may_guess_(may_guess),
          stop_check_(stop_check),
          blank_(graph, 0),
          position_(blank_),
          guesser_(graph, effort_of(strategy), stop_check) {}

    // Reveals the given cells, then plays on. Only the strategy `random` uses the seed.
    Outcome play(const Minefield& minefield, std::span<const int> revealed, std::uint64_t seed);

    // Of the last game. A given cell counts only if it held a mine.
    const std::vector<int>& guesses() const { return guesses_; }
    // The cells that were revealed when it ended. A won game may end before the last are.
    int shown() const {
        const int mines_found = blank_.mines_left() - position_.mines_left();
        return graph_.size() - position_.unknown_cells() - mines_found;
    }

private:
    int choose(std::uint64_t seed);
    int take_advice();
    int choose_at_random(std::uint64_t seed);

    const Graph& graph_;
    Strategy strategy_;
    bool may_guess_;
    StopCheck& stop_check_;
    Position blank_, position_;
    Counter counter_;
    Guesser guesser_;
    std::optional<PythonRandom> random_;
    std::vector<int> guesses_;
};

}  // namespace mswp
