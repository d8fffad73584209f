#include "count/frontier.hpp"

#include <algorithm>

namespace mswp {

void Frontier::build(const Position& position) {
    for (int cell : cells_) box_of_[cell] = none;
    box_of_.resize(position.graph().size(), none);
    cells_.clear();
    clue_cells_.clear();
    needs_.clear();
    rooms_.clear();

    // Each clue moves its cells on to a longer label. Until the end, box_of_ holds labels.
    labels_.assign(1, {none, none});
    position.for_each_clue([&](int clue_cell) {
        const int clue = clues();
        clue_cells_.push_back(clue_cell);
        needs_.push_back(position.need(clue_cell));
        rooms_.push_back(position.unknown_around(clue_cell));
        const int first_new = length(labels_);
        for (int cell : position.graph()[clue_cell]) {
            if (!position.is_unknown(cell)) continue;
            int label = box_of_[cell];
            if (label == none) {
                label = 0;
                cells_.push_back(cell);
            }
            if (labels_[label].child < first_new) {
                labels_[label].child = length(labels_);
                labels_.push_back({label, clue});
            }
            box_of_[cell] = labels_[label].child;
        }
    });

    clues_of_.clear();
    for (int cell : cells_) {
        Label& label = labels_[box_of_[cell]];
        if (label.box == none) {
            label.box = boxes();
            for (int link = box_of_[cell]; link > 0; link = labels_[link].parent)
                clues_of_.add(labels_[link].clue);
            clues_of_.end_list();
        }
        box_of_[cell] = label.box;
    }
    boxes_of_.invert(clues_of_, clues());
    cells_of_.group(cells_, box_of_, boxes());
    free_cells_ = position.unknown_cells() - length(cells_);
}

int Frontier::clue_in(int cell) const {
    const auto found = std::lower_bound(clue_cells_.begin(), clue_cells_.end(), cell);
    if (found == clue_cells_.end() || *found != cell) return none;
    return static_cast<int>(found - clue_cells_.begin());
}

}  // namespace mswp
