#pragma once

#include <vector>

#include "board/budget.hpp"
#include "count/frontier.hpp"

namespace mswp {

// Splits the frontier into components, and orders the boxes of each so that a sweep has few
// clues open at a time. A clue is open from its first box to its last.
class Order {
public:
    void build(const Frontier& frontier, Budget& budget);

    const Lists& components() const { return components_; }

private:
    void walk(int start);
    void walk_greedily(int start, double patience, Budget& budget);
    void start_walk(int start);
    void place_boxes_of(int clue);
    int growth_from_closing(int clue);
    double estimate_states();
    void improve(Budget& budget);

    const Frontier* frontier_ = nullptr;
    Lists components_;
    std::vector<int> boxes_, clues_;  // of the current walk, in the order reached
    std::vector<int> best_, open_, touched_;
    std::vector<int> box_walk_, clue_walk_;  // the last walk that reached each
    std::vector<int> unplaced_, overlap_;    // cells, by clue
    int walk_ = 0;
};

}  // namespace mswp
