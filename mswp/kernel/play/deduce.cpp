#include "play/deduce.hpp"

#include <stdexcept>

namespace mswp {

bool deduce(Position& position, const Minefield& minefield, Counter& counter,
            StopCheck& stop_check) {
    while (true) {
        position.apply_single_clues();
        if (position.is_won()) return true;
        if (position.has_safe_cell()) {
            for (int cell; (cell = position.take_safe_cell()) != none;) {
                const int number = minefield.reveal(cell);
                if (number == none) throw std::logic_error("a cell proved safe held a mine");
                position.show(cell, number);
                stop_check.tick(1);
            }
        } else if (!position.apply_clue_pairs(stop_check)) {
            Budget budget(default_counting_budget, stop_check);
            if (!counter.count(position, budget))
                throw std::logic_error("no layout fits the clues of a real game");
            if (!counter.prove_forced(position)) return false;
        }
    }
}

}  // namespace mswp
