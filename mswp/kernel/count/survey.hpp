#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "count/counter.hpp"

namespace mswp {

// Everything that counting says about one position, cell by cell.
struct Survey {
    std::string_view status;
    std::vector<double> chances{};
    std::vector<int> safe{}, mines{};
};

Survey survey(const Graph& graph, std::span<const int> shown, std::optional<int> total,
              double density, std::int64_t work, Watch& watch);

// One component on its own, by its number of mines.
struct Tally {
    std::string_view status;
    int fewest = 0;
    std::vector<double> log_ways{}, chances{};
};

// The chances suppose that it holds its fewest mines, one more and so on as often as `held` says.
Tally tally(const Graph& graph, std::span<const int> shown, std::span<const double> held,
            std::int64_t work, Watch& watch);

// Applies the cheap rules to a position from outside. False if its clues conflict.
bool prepare(Position& position, Watch& watch);

}  // namespace mswp
