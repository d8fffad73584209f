#include "play/deduce.hpp"

#include <stdexcept>

namespace mswp {

bool deduce(Position& position, const Minefield& minefield, Counter& counter, Watch& watch) {
    while (true) {
        position.apply_single_clues();
        if (position.is_won()) return true;
        if (position.has_safe_cell()) {
            for (int cell; (cell = position.take_safe_cell()) != none;) {
                const int number = minefield.reveal(cell);
                if (number == none) throw std::logic_error("a cell proved safe held a mine");
                position.show(cell, number);
                watch.tick(1);
            }
        } else if (!position.apply_clue_pairs(watch)) {
            Budget budget(default_counting_budget, watch);
            if (!counter.count(position, budget))
                throw std::logic_error("no layout fits the clues of a real game");
            if (!counter.prove_forced(position)) return false;
        }
    }
}

}  // namespace mswp
