#pragma once

#include <span>
#include <stdexcept>
#include <vector>

#include "count/position_count.hpp"

namespace mswp {

// Draws layouts of one position uniformly. It counts the position once, at the first draw.
class Sampler {
public:
    Sampler(const Graph& graph, std::span<const int> shown, int total)
        : position_(graph, total, shown) {
        graph.check_total(total);
    }

    // The mines in ascending order. They depend on the seed and the index alone. May throw
    // OverBudget or Stopped.
    std::vector<int> draw(std::uint64_t seed, std::uint64_t index, StopCheck& stop_check) {
        Budget budget(default_counting_budget, stop_check);
        is_counted_ =
            is_counted_ || (prepare(position_, stop_check) && counter_.count(position_, budget));
        if (!is_counted_) throw std::invalid_argument("no layout fits the clues");
        SplitMix rng(seed, index);
        counter_.draw(position_, rng, mined_);
        std::vector<int> mines;
        for (int cell = 0; cell < length(mined_); ++cell)
            if (mined_[cell]) mines.push_back(cell);
        return mines;
    }

private:
    Position position_;
    Counter counter_;
    bool is_counted_ = false;
    std::vector<char> mined_;
};

}  // namespace mswp
