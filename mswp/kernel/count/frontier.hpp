#pragma once

#include <vector>

#include "board/position.hpp"

namespace mswp {

// The unknown cells next to clues, merged into boxes: cells that touch the same clues are
// interchangeable. Clues and boxes are indexed from 0. All other unknown cells are free.
class Frontier {
public:
    void build(const Position& position);
    // `none` if that cell is no clue.
    int clue_in(int cell) const;
    void set_need(int clue, int need) { needs_[clue] = need; }

    int clues() const { return length(needs_); }
    int need(int clue) const { return needs_[clue]; }
    int cell_of(int clue) const { return clue_cells_[clue]; }
    int room(int clue) const { return rooms_[clue]; }
    std::span<const int> boxes_of(int clue) const { return boxes_of_[clue]; }

    int boxes() const { return clues_of_.size(); }
    std::span<const int> clues_of(int box) const { return clues_of_[box]; }
    std::span<const int> cells_of(int box) const { return cells_of_[box]; }
    int size_of(int box) const { return length(cells_of_[box]); }

    const std::vector<int>& cells() const { return cells_; }
    // `none` for a cell off the frontier.
    int box_of(int cell) const { return box_of_[cell]; }
    int free_cells() const { return free_cells_; }

private:
    // A set of clues: those of the parent, and one more.
    struct Label {
        int parent;
        int clue;
        int child = none;  // the latest
        int box = none;
    };

    std::vector<int> clue_cells_, needs_, rooms_, cells_, box_of_;
    std::vector<Label> labels_;
    Lists clues_of_, boxes_of_, cells_of_;
    int free_cells_ = 0;
};

}  // namespace mswp
