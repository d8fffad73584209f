#pragma once

#include "board/split_mix.hpp"
#include "count/order.hpp"
#include "count/packed_graph.hpp"
#include "count/path_counter.hpp"

namespace mswp {

// A unit of work stores at most about 16 bytes, so this is some 500 MB and a second or two.
inline constexpr std::int64_t default_counting_budget = std::int64_t{1} << 25;
// Beyond this, the layered graph's indices would not fit an int.
inline constexpr std::int64_t largest_counting_budget = std::int64_t{1} << 30;

// The exact chance of a mine in every unknown cell. One counter serves many positions, and
// reuses its memory.
class Counter {
public:
    // Both return false if no layout fits, and may throw OverBudget or Stopped.
    bool count(const Position& position, Budget& budget, int varying_cell = none);
    bool count_without_total(const Position& position, double density, Budget& budget);
    // Counts the last position again, as if the clue in its varying cell needed that many mines.
    bool recount(int need, Budget& budget);

    // Of a cell that was unknown in the position counted.
    const Share& share(int cell) const {
        const int box = frontier_.box_of(cell);
        return box == none ? shares_.free : shares_.boxes[box];
    }
    // Records the forced cells in the position that was counted. True if there were any.
    bool prove_forced(Position& position) const;
    double lowest_chance() const;
    // The first cell whose chance ties with the lowest.
    int safest_cell(const Position& position) const;

    const Frontier& frontier() const { return frontier_; }
    const LayeredGraph& layered() const { return layered_; }
    const Shares& shares() const { return shares_; }
    // The ways for a component of the layered graph to hold that many mines above its fewest.
    double log2_ways(int component, int extra = 0) const {
        return paths_.log2_ways(component, extra);
    }
    // A layout of the position, which was counted with its total. All are equally likely, but for
    // the rounding of a double. `mined` gets an entry for each cell.
    void draw(const Position& position, SplitMix& rng, std::vector<char>& mined) const;

private:
    bool count(const Position& position, const Prior& prior, int varying_cell, Budget& budget);
    bool sweep(int first_new_layer, Budget& budget);

    Frontier frontier_;
    Order order_;
    PackedGraph layered_;
    AdaptivePathCounter paths_;
    Prior prior_;
    Shares shares_;
    int varying_clue_ = none;
    bool is_swept_ = false;
};

}  // namespace mswp
