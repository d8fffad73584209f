#pragma once

#include <array>
#include <vector>

namespace mswp {

// A constraint as a table that reads its variables in their own order: `[i][state][value]` is the
// state after variable i, or `none` if the constraint is broken. It starts in state 0, and every
// state after the last variable accepts.
using Table = std::vector<std::vector<std::array<int, 2>>>;

// Constraints on the variables 0 to `variables` - 1. Those from `cells` on are secrets.
struct Problem {
    struct ExactCount {
        std::vector<int> scope;
        int mines;
    };
    struct Tabulated {
        std::vector<int> scope;
        const Table* table;
    };
    // The members, which are the variables with this value, and the known groups form one group.
    struct Connectivity {
        std::vector<int> scope;
        bool value;
        std::vector<std::vector<int>> neighbours;  // of each variable of the scope
        std::vector<std::vector<int>> groups;      // the variables beside each known group
    };

    int variables = 0, cells = 0;
    std::vector<ExactCount> counts;
    std::vector<Tabulated> tables;
    std::vector<Connectivity> connectivities;
};

}  // namespace mswp
