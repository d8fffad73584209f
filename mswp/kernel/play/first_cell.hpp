#pragma once

#include <vector>

#include "board/budget.hpp"
#include "play/rules.hpp"

namespace mswp {

// The cells at which the start rule's promise can be kept, in ascending order.
std::vector<int> possible_starts(const Graph& graph, int total, Start start);

// Where a strategy other than `random` begins, or `none` if no cell qualifies.
int first_cell(const Graph& graph, int total, Strategy strategy, Start start,
               StopCheck& stop_check);

}  // namespace mswp
