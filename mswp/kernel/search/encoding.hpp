#pragma once

#include "count/problem.hpp"
#include "search/cdcl.hpp"

namespace mswp {

// Adds clauses by which the variables pass the table if the `guard` is true.
void encode_table(Cdcl& solver, const Table& table, std::span<const int> scope, Literal guard,
                  Budget& budget);

}  // namespace mswp
