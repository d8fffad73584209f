#pragma once

#include <cstdint>
#include <vector>

#include "play/rules.hpp"

namespace mswp {

// Deals uniformly among the layouts that keep the promise about the first cell.
//
// It shuffles all cells, lazily, and takes the first that the promise allows. So strategies that
// start in different places still play nearly the same board.
class Dealer {
public:
    explicit Dealer(const Graph& graph) : graph_(graph) {}

    // The mines in the order drawn, valid until the next deal.
    const std::vector<int>& deal(int total, std::uint64_t seed, std::uint64_t game, Start start,
                                 int first);

private:
    const Graph& graph_;
    std::vector<int> deck_, mines_;
};

}  // namespace mswp
