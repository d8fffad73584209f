#pragma once

#include <span>
#include <vector>

#include "board/graph.hpp"

namespace mswp {

// Keeps the layout. A player learns of it only by revealing cells.
class Minefield {
public:
    explicit Minefield(const Graph& graph) : graph_(graph) {}

    // The mines must be distinct cells.
    void lay(std::span<const int> mines) {
        numbers_.assign(graph_.size(), 0);
        for (int mine : mines)
            for (int cell : graph_[mine]) ++numbers_[cell];
        for (int mine : mines) numbers_[mine] = none;
        total_ = length(mines);
    }

    int total() const { return total_; }
    // The cell's number, or `none` for a mine.
    int reveal(int cell) const { return numbers_[cell]; }

private:
    const Graph& graph_;
    std::vector<int> numbers_;
    int total_ = 0;
};

}  // namespace mswp
