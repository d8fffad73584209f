#pragma once

#include <optional>

#include "guess/shortlist.hpp"

namespace mswp {

// Looks a move further ahead than the shortlist. After each number that a candidate may show, it
// chooses the next guess or reveals the few safe cells, and describes what follows from that.
class Tiebreak {
public:
    explicit Tiebreak(const Weights& weights) : weights_(weights), shortlist_(weights) {}

    // Fills in the last features of a candidate from the shortlist. May throw OverBudget or
    // Stopped.
    void describe(const Position& position, Candidate& candidate, Budget& budget);

private:
    void describe_next_guess(const Features& root, float root_score, Features& features,
                             Budget& budget);
    // False if none of them can tell anything.
    bool describe_safe_cells(Features& features, Budget& budget);

    const Weights& weights_;
    Lookahead lookahead_;
    std::optional<Position> after_;
    Counter counter_;
    Regions regions_;
    Shortlist shortlist_;
};

}  // namespace mswp
