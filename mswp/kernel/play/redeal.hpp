#pragma once

#include <cstdint>
#include <vector>

#include "count/counter.hpp"

namespace mswp {

// Turns a layout with a mine in the guessed cell into one without, and moves few other mines.
// If the old layout is uniform among those of the first kind, the new one is among the second.
class Redeal {
public:
    explicit Redeal(StopCheck& stop_check) : stop_check_(stop_check) {}

    // `counter` holds the count of the position, and `mined` has an entry for each cell.
    void clear_cell(int cell, const Position& position, const Counter& counter, std::uint64_t seed,
                    std::vector<char>& mined);

private:
    Counter old_counter_, new_counter_;
    StopCheck& stop_check_;
};

}  // namespace mswp
