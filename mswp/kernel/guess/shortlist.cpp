#include "guess/shortlist.hpp"

#include <algorithm>
#include <numeric>

namespace mswp {

void Shortlist::draw_up(const Position& position, const Counter& counter, const Regions& regions,
                        Cut cut, Budget& budget) {
    settles_fifty_fifty_ = lister_.list(position, counter, regions, budget, screened_);
    for (Candidate& candidate : screened_) candidate.score = weights_.screening(candidate.features);
    order_.resize(screened_.size());
    std::iota(order_.begin(), order_.end(), 0);
    const auto last = order_.begin() + std::min(length(order_), cut.most);
    const auto rank = [&](int index) { return std::pair(-screened_[index].score, index); };
    std::partial_sort(order_.begin(), last, order_.end(),
                      [&](int a, int b) { return rank(a) < rank(b); });
    order_.erase(last, order_.end());

    candidates_.clear();
    lookahead_.set_position(position, counter);
    try {
        for (int index : order_) {
            Candidate candidate = screened_[index];
            if (candidate.score < screened_[order_.front()].score - cut.margin) break;
            lookahead_.describe(candidate, budget);
            candidate.score = weights_.rank(candidate.features);
            candidates_.push_back(std::move(candidate));
        }
    } catch (const OverBudget&) {
        // Those that were finished are the likeliest.
    }
    std::stable_sort(candidates_.begin(), candidates_.end(),
                     [](const auto& a, const auto& b) { return a.score > b.score; });
}

}  // namespace mswp
