#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "guess/adviser.hpp"

namespace mswp {

// The move of `best` or `deep`; see _native.pyi.
struct Advice {
    int cell = none;
    std::optional<double> win{};
    std::string_view why{};
    std::vector<std::tuple<int, double, double>> ranking{};
    std::vector<int> then{};
};

// Proves every forced cell of a position from outside, and leaves its count in the counter, as a
// game would. False if no layout fits. May throw OverBudget or Stopped.
bool settle(Position& position, Counter& counter, StopCheck& stop_check);

// For a position from outside. There is no cell if the position is inconsistent, won or too
// wide. To be `thorough` is to try first to search the whole position out. May throw Stopped.
Advice advise(const Graph& graph, std::span<const int> shown, int total, const Effort& effort,
              bool thorough, StopCheck& stop_check);

}  // namespace mswp
