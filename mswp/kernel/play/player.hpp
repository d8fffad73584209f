#pragma once

#include <optional>
#include <vector>

#include "count/counter.hpp"
#include "guess/adviser.hpp"
#include "play/minefield.hpp"
#include "play/python_random.hpp"
#include "play/rules.hpp"

namespace mswp {

// Plays whole games on one graph, and guesses only when no cell is forced safe.
class Player {
public:
    Player(const Graph& graph, Strategy strategy, Watch& watch)
        : graph_(graph),
          strategy_(strategy),
          watch_(watch),
          blank_(graph, 0),
          position_(blank_),
          adviser_(effort_in_play, watch) {}

    // Reveals the given cells, then plays on. Only the strategy `random` uses the seed.
    Outcome play(const Minefield& minefield, std::span<const int> revealed, std::uint64_t seed);

    // Of the last game. A given cell counts only if it held a mine.
    const std::vector<int>& guesses() const { return guesses_; }

private:
    int choose(std::uint64_t seed);
    int choose_best();
    int choose_at_random(std::uint64_t seed);

    const Graph& graph_;
    Strategy strategy_;
    Watch& watch_;
    Position blank_, position_;
    Counter counter_;
    Adviser adviser_;
    std::optional<PythonRandom> random_;
    std::vector<int> guesses_;
};

}  // namespace mswp
