#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "guess/layouts.hpp"

namespace mswp {

// Perfect play. A state is the set of layouts that are still possible, and its value is how many
// of them the best play wins. Every cut in the search is exact.
class Endgame {
public:
    static constexpr int most_layouts = 60000;

    struct Solution {
        int column, wins;
    };

    // A rough search tries every first guess, but later only the safest.
    enum class Search { exact, rough };

    // Of the cells that win most, it names the safest. May throw OverBudget or Stopped.
    Solution solve(const Layouts& layouts, Search search, Budget& budget);
    // After `solve`: how many layouts perfect play wins if it must start with that cell.
    int wins_from(int column);

private:
    // A run of `members_`.
    struct Set {
        int first, size;
        int at_most;  // wins
        std::uint64_t key;
    };
    struct Move {
        int column, safe;
    };
    struct Known {
        std::uint64_t key = 0;
        std::uint32_t search = 0;
        std::uint16_t at_most = 0;
        bool exact = false;
    };

    // Both are exact if they return more than `floor`, and otherwise return an upper bound.
    int wins(Set set, int floor);
    int wins_after(Set set, int column, int floor);

    Solution best_move(Set set, int floor, Search search);
    int wins_of_pair(Set set) const;
    void list_moves(Set set);
    bool is_safe_whenever(Set set, int column, int other);
    void split(Set set, int column);
    Known& slot(std::uint64_t key);
    void remember(Set set, int at_most, bool exact);

    const Layouts* layouts_ = nullptr;
    Budget* budget_ = nullptr;
    Search later_ = Search::exact;
    std::vector<std::uint64_t> keys_;
    // Stacks that grow and shrink with the recursion.
    std::vector<std::uint16_t> members_;
    std::vector<Set> sets_;
    std::vector<Move> moves_;
    // Scratch for `split`, kept off the call stack, which is as deep as a game is long.
    std::array<int, 256> next_by_number_;
    std::array<std::uint64_t, 256> key_by_number_;

    std::vector<Known> memo_;
    std::uint32_t search_ = 0;
    std::size_t remembered_ = 0;
};

}  // namespace mswp
