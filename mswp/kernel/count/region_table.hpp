#pragma once

#include "board/budget.hpp"
#include "count/problem.hpp"

namespace mswp {

// The table that reads the nodes of a graph in order, and passes if each connected group of those
// with the value `member` has one of the `sizes`.
Table region_table(const std::vector<std::vector<int>>& neighbours, bool member,
                   const std::vector<int>& sizes, Budget& budget);

}  // namespace mswp
