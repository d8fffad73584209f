#include "guess/shortlist.hpp"

#include <algorithm>
#include <numeric>

namespace mswp {

void Shortlist::draw_up(const Position& position, const Counter& counter, const Regions& regions,
                        Cut cut, Budget& budget) {
    settles_fifty_fifty_ = glance_.list(position, counter, regions, budget, glanced_);
    for (Candidate& candidate : glanced_) candidate.score = weights_.glance(candidate.features);
    order_.resize(glanced_.size());
    std::iota(order_.begin(), order_.end(), 0);
    const auto last = order_.begin() + std::min(length(order_), cut.most);
    std::ranges::partial_sort(order_, last, {},
                              [&](int index) { return std::pair(-glanced_[index].score, index); });
    order_.erase(last, order_.end());

    candidates_.clear();
    lookahead_.set_position(position, counter);
    try {
        for (int index : order_) {
            Candidate candidate = glanced_[index];
            if (candidate.score < glanced_[order_.front()].score - cut.margin) break;
            lookahead_.describe(candidate, budget);
            candidate.score = weights_.rank(candidate.features);
            candidates_.push_back(std::move(candidate));
        }
    } catch (const OverBudget&) {
        // Those that were finished are the likeliest.
    }
    std::ranges::stable_sort(candidates_, std::greater{}, &Candidate::score);
}

}  // namespace mswp
