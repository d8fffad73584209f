#include "play/dealer.hpp"

#include <numeric>
#include <stdexcept>

#include "board/split_mix.hpp"

namespace mswp {

const std::vector<int>& Dealer::deal(int total, std::uint64_t seed, std::uint64_t game, Start start,
                                     int first) {
    graph_.check_total(total);
    if (start != Start::any) {
        graph_.check_cell(first);
        if (!can_start_at(graph_, total, start, first))
            throw std::invalid_argument("the start leaves no room for the mines");
    }
    deck_.resize(graph_.size());
    std::iota(deck_.begin(), deck_.end(), 0);
    if (start != Start::any) deck_[first] = none;
    if (start == Start::opening)
        for (int cell : graph_[first]) deck_[cell] = none;

    mines_.clear();
    SplitMix rng(seed, game);
    for (std::size_t top = 0; length(mines_) < total; ++top) {
        std::swap(deck_[top], deck_[top + rng.below(deck_.size() - top)]);
        if (deck_[top] != none) mines_.push_back(deck_[top]);
    }
    return mines_;
}

}  // namespace mswp
