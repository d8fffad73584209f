#pragma once

#include <memory>

#include "count/path_counter.hpp"
#include "count/problem.hpp"

namespace mswp {

// Builds the layered graph of any constraints once. It then gives their forced variables, chances
// and uniform draws, under any prior.
class ProblemCounter {
public:
    // With an `order` of all variables, they are one component that is read in that order. May
    // throw OverBudget or Stopped.
    ProblemCounter(const Problem& problem, std::span<const int> order, Budget& budget);

    // False if no layout fits. The other functions refer to the last count that succeeded.
    bool count(const Prior& prior, Budget& budget);
    const Share& share(int variable) const { return shares_.boxes[box_of_[variable]]; }
    const Share& free_share() const { return shares_.free; }
    // Of a lone component: its fewest mines, and the log of its ways to hold those, one more, etc.
    std::pair<int, std::vector<double>> log_ways() const;
    // Given an order and a total: each variable's value in a uniform layout. A variable is 1 if
    // its fraction is at least the chance that it is 0, given the variables before it.
    std::vector<int> draw(std::span<const double> fractions) const;

private:
    bool build_packed(const Problem& problem, Budget& budget);
    void require_lone_component() const;

    std::shared_ptr<LayeredGraph> graph_;
    std::vector<int> box_of_;
    bool is_satisfiable_ = true, is_counted_ = false, can_draw_ = false;
    AdaptivePathCounter paths_;
    Shares shares_;
};

}  // namespace mswp
