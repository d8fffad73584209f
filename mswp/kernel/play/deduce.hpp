#pragma once

#include "count/counter.hpp"
#include "play/minefield.hpp"

namespace mswp {

// Reveals every cell that is forced safe and proves every forced mine, cheapest rules first.
// True if that wins the game. Otherwise a guess is due, and the counter holds the count of the
// position as it is left. Throws OverBudget if a position is too wide to count.
bool deduce(Position& position, const Minefield& minefield, Counter& counter,
            StopCheck& stop_check);

}  // namespace mswp
