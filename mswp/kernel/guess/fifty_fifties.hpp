#pragma once

#include <vector>

#include "count/counter.hpp"

namespace mswp {

// The 50/50s that stand or may arise. Each is two sets of cells, its sides, such that no clue so
// far changes if mines on one side move to the other. Its witnesses are the unknown cells whose
// numbers would change. If they are all mines, it is a true 50/50.
class FiftyFifties {
public:
    // Finds those of two cells within a box.
    void find_pairs(const Position& position, const Frontier& frontier);
    // Adds those of two free cells, and those along chains of clues that need one of two cells.
    void find_others(const Position& position, const Frontier& frontier);

    int size() const { return sides_.size(); }
    // One side, then the other, of equal length.
    std::span<const int> sides(int index) const { return sides_[index]; }
    std::span<const int> witnesses(int index) const { return witnesses_[index]; }

    // The chance that it is a true 50/50, taking the witnesses to be independent.
    double rough_chance(int index, const Counter& counter) const;
    // The same by counting, on a position and a counter of its own.
    double chance(int index, const Position& position, const Counter& counter, Budget& budget);

private:
    void add_pair(const Position& position, int a, int b);
    void add_chain(const Position& position, int start);

    Lists sides_, witnesses_;
    std::vector<int> found_, chain_, tilt_;
    std::vector<signed char> side_of_;
    std::optional<Position> supposed_;
    Counter supposed_counter_;
};

}  // namespace mswp
