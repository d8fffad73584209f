#pragma once

#include <vector>

#include "guess/candidate_list.hpp"
#include "guess/lookahead.hpp"
#include "guess/network.hpp"

namespace mswp {

// How many candidates go on to the next stage, and how far behind the first they may score.
struct Cut {
    int most;
    double margin;
};

// Glances at every cell, looks ahead from the likeliest, and ranks those.
class Shortlist {
public:
    explicit Shortlist(const Weights& weights) : weights_(weights) {}

    // No unknown cell may be forced. It keeps what it has when the budget ends, maybe nothing.
    void draw_up(const Position& position, const Counter& counter, const Regions& regions, Cut cut,
                 Budget& budget);

    // Best first.
    std::vector<Candidate>& candidates() { return candidates_; }
    const std::vector<Candidate>& candidates() const { return candidates_; }
    bool settles_fifty_fifty() const { return settles_fifty_fifty_; }

private:
    const Weights& weights_;
    CandidateList lister_;
    Lookahead lookahead_;
    std::vector<Candidate> screened_, candidates_;
    std::vector<int> order_;
    bool settles_fifty_fifty_ = false;
};

}  // namespace mswp
