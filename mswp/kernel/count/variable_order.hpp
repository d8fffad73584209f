#pragma once

#include "board/budget.hpp"
#include "board/graph.hpp"
#include "count/problem.hpp"

namespace mswp {

// The variables of each component, in an order that keeps the layers of its graph narrow.
Lists ordered_components(const Problem& problem, Budget& budget);

}  // namespace mswp
