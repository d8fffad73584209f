#pragma once

#include <optional>
#include <span>
#include <vector>

#include "play/playout.hpp"

namespace mswp {

// The chance to win one position after revealing a given cell. It keeps the position's count and
// the guesses of earlier play-outs, so threads may not share it.
class WinChances {
public:
    WinChances(const Graph& graph, std::span<const int> shown, int total, const Effort& effort);

    // Under perfect play, if the search reaches. Both may throw OverBudget or Stopped.
    std::optional<std::vector<double>> search(std::span<const int> cells, StopCheck& stop_check);
    // With that effort: a row for each layout from `first` on, with a result for each cell. A row
    // depends on the seed and its index alone.
    std::vector<double> play(std::span<const int> cells, std::uint64_t seed, std::uint64_t first,
                             int layouts, StopCheck& stop_check);

private:
    void prepare(std::span<const int> cells, StopCheck& stop_check);

    StopCheck stop_check_;  // that of the current call
    Position position_;
    Counter counter_;
    bool is_counted_ = false;
    Playout playout_;
};

}  // namespace mswp
