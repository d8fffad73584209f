#pragma once

#include <cstdint>
#include <vector>

#include "guess/features.hpp"
#include "guess/fifty_fifties.hpp"
#include "guess/regions.hpp"

namespace mswp {

// Lists the cells that may be worth a guess, with the features that need no look ahead.
class CandidateList {
public:
    // If a 50/50 cannot be avoided, it lists only cells that settle it, and returns true.
    bool list(const Position& position, const Counter& counter, const Regions& regions,
              Budget& budget, std::vector<Candidate>& candidates);

private:
    // The summed chances of the 50/50s in which a cell takes either part.
    struct Stake {
        float side = 0, witness = 0;
    };

    void weigh_fifty_fifties(Budget& budget);
    void measure_distances();
    bool has_stand_in(int cell);
    Features describe_position(double best_safety) const;
    void describe_cell(int cell, Features& features);
    void describe_clues(int cell, Features& features) const;

    const Position* position_ = nullptr;
    const Counter* counter_ = nullptr;
    const Regions* regions_ = nullptr;
    FiftyFifties fifty_fifties_;
    std::vector<Stake> stakes_;
    double load_ = 0;
    std::vector<int> unavoidable_, distances_, nearest_first_, boxes_;
    std::vector<std::uint64_t> kinds_;
    int largest_degree_ = 0;
};

}  // namespace mswp
