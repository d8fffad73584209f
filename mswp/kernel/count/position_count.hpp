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
    double log2_layouts = 0;  // only with a total
};

PositionCount count_position(const Graph& graph, std::span<const int> shown,
                             std::optional<int> total, double density, std::int64_t work,
                             StopCheck& stop_check);

// Applies the cheap rules to a position from outside. False if its clues conflict.
bool prepare(Position& position, StopCheck& stop_check);

}  // namespace mswp
