#pragma once

#include <span>

#include "board/budget.hpp"
#include "count/key_set.hpp"
#include "count/problem.hpp"

namespace mswp {

// The tables of constraints whose variables are read in the order of their `ranks`. The only state
// after the last variable is 0.
Table ordered_table(const Problem::ExactCount& count, Budget& budget);
Table ordered_table(const Problem::Tabulated& constraint, std::span<const int> ranks,
                    Budget& budget);

// Connectedness has too many states to tabulate, so only those that are reached are numbered. A
// state lists, for each group of members so far, the unread variables beside it.
class ConnectivityAutomaton {
public:
    ConnectivityAutomaton(const Problem::Connectivity& constraint, std::span<const int> ranks);

    // Reads the next variable, and gives that row of the table. `reached` flags the states to fill.
    std::span<const std::array<int, 2>> read(std::span<const char> reached, Budget& budget);
    int states() const { return states_.size(); }

private:
    int successor(std::span<const int> state, bool is_member);
    int number_groups();

    bool member_value_;
    int step_ = 0;
    // Variables are known here by their step. A state is its groups, each followed by `none`.
    std::vector<std::vector<int>> later_neighbours_;
    KeySet<int> states_, next_states_;
    std::vector<std::array<int, 2>> row_;
    std::vector<std::span<const int>> groups_;
    std::vector<int> joined_, merged_, key_;
};

}  // namespace mswp
