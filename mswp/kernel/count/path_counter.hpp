#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "board/budget.hpp"
#include "board/graph.hpp"
#include "count/big_float.hpp"
#include "count/layered_graph.hpp"

namespace mswp {

// What holds for each cell of a box. The flags are exact, even where the chance is rounded.
struct Share {
    double chance = 0;
    bool can_be_mine = false;
    bool can_be_safe = false;
};

struct Shares {
    std::vector<Share> boxes;
    Share free;
    double log2_layouts = 0;  // only with a total
};

// What is known before any clue is seen.
struct Prior {
    std::optional<int> mines;  // among the unknown cells
    int free_cells = 0;        // unknown cells that are in no box
    double density = 0;        // of each cell, if their number is unknown
    // Instead, for a lone component: its chance to hold its fewest mines, one more and so on.
    std::span<const double> held{};
};

// Each call gives a random number in [0, 1).
using Fractions = std::function<double()>;

// Counts the paths of a layered graph: forwards by number of mines, then across the components,
// then backwards for each box's share. It only adds and multiplies numbers of one sign, so nothing
// cancels, and a weight is zero only if no layout contributes to it.
template <class Real>
class PathCounter {
public:
    // False if no layout fits. The layers before the first new one are those of the last call.
    bool count(const LayeredGraph& layered, int first_new_layer, const Prior& prior,
               Budget& budget, Shares& shares);

    // Of the last layered graph: the ways for a component to hold that many mines above its fewest.
    double log2_ways(int component, int extra) const {
        return log2_of(ways_[groups_[component].offset + extra]);
    }
    // After a count with a total: the mines in each box, in a layout drawn uniformly.
    void draw(const Fractions& rng, std::vector<int>& mines_by_box) const;

private:
    // One component, or two groups joined: its ways to hold `fewest` mines, one more and so on.
    struct Group {
        int fewest, width, offset;
        int left = none, right = none;
    };

    void sweep_forwards(int first_layer, Budget& budget);
    int join(int first, int end, Budget& budget);
    bool count_free_cells(const Group& all, const Prior& prior, Shares& shares);
    void hand_down(const Group& group, Budget& budget);
    void sweep_backwards(int component, Budget& budget, Shares& shares);
    void draw_group(int group, int extra, const Fractions& rng,
                    std::vector<int>& mines_by_box) const;
    void draw_path(int component, int mines, const Fractions& rng,
                   std::vector<int>& mines_by_box) const;

    const LayeredGraph* layered_ = nullptr;
    std::vector<Real> forward_, later_, earlier_, binomials_;
    std::vector<Group> groups_;  // the components come first
    std::vector<Real> ways_;     // by group and number of mines
    std::vector<Real> rest_;     // likewise: the ways to fill everything outside the group
};

// A PathCounter in doubles where no weight can overflow or underflow, and in BigFloats elsewhere.
class AdaptivePathCounter {
public:
    bool count(const LayeredGraph& layered, int first_new_layer, const Prior& prior,
               Budget& budget, Shares& shares);
    double log2_ways(int component, int extra) const {
        return uses_doubles_ ? doubles_.log2_ways(component, extra)
                             : big_floats_.log2_ways(component, extra);
    }
    void draw(const Fractions& rng, std::vector<int>& mines_by_box) const {
        uses_doubles_ ? doubles_.draw(rng, mines_by_box) : big_floats_.draw(rng, mines_by_box);
    }

private:
    PathCounter<double> doubles_;
    PathCounter<BigFloat> big_floats_;
    bool uses_doubles_ = true;
};

}  // namespace mswp
