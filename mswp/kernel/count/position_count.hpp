#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "count/counter.hpp"

namespace mswp {

// Everything that counting says about one position, cell by cell.
struct PositionCount {
    std::string_view status;
    std::vector<double> chances{};
    std::vector<int> safe{}, mines{};
};

PositionCount count_position(const Graph& graph, std::span<const int> shown,
                             std::optional<int> total, double density, std::int64_t work,
                             StopCheck& stop_check);

// One component on its own, by its number of mines.
struct ComponentCount {
    std::string_view status;
    int fewest = 0;
    std::vector<double> log_ways{}, chances{};
};

// The chances suppose that it holds its fewest mines, one more and so on as often as `held` says.
ComponentCount count_component(const Graph& graph, std::span<const int> shown,
                               std::span<const double> held, std::int64_t work,
                               StopCheck& stop_check);

// Applies the cheap rules to a position from outside. False if its clues conflict.
bool prepare(Position& position, StopCheck& stop_check);

}  // namespace mswp
