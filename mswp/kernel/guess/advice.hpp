#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "board/budget.hpp"
#include "board/graph.hpp"

namespace mswp {

// The move of the strategy `best`; see _native.pyi.
struct Advice {
    int cell = none;
    std::optional<double> win{};
    std::string_view why{};
    std::vector<std::tuple<int, double, double>> ranking{};
};

// For a position from outside. There is no cell if the position is inconsistent, won or too
// wide, or if the watch stops the work.
Advice advise(const Graph& graph, std::span<const int> shown, int total, bool thorough,
              Watch& watch);

}  // namespace mswp
