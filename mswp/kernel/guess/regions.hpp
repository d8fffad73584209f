#pragma once

#include <vector>

#include "count/counter.hpp"

namespace mswp {

// Splits the unknown cells into regions that no number, shown or yet to be shown, can link.
// Only the total links them. A region whose clues fix its number of mines is therefore a game of
// its own, and so are all the other regions together.
class Regions {
public:
    struct Region {
        int cells = 0, free_cells = 0;
        int fewest = 0, most = 0;  // mines on its frontier
        double log2_layouts = 0;   // of its frontier
        int game = none;
        bool is_blind = true;
    };
    struct Game {
        int mines, cells;
        double log2_layouts;
        // Its cells share one box, or none, and no number can tell anything: all guesses are equal.
        bool is_blind = true;
    };

    void build(const Position& position, const Counter& counter);

    const Region& of(int cell) const { return regions_[region_of_[cell]]; }
    const std::vector<Game>& games() const { return games_; }
    // In ascending order.
    std::vector<int> cells_of(int game) const;

private:
    void flood(const Position& position, const Frontier& frontier, int start);

    std::vector<int> region_of_, queue_;
    std::vector<bool> clue_seen_;
    std::vector<Region> regions_;
    std::vector<Game> games_;
};

}  // namespace mswp
