#pragma once

#include <optional>
#include <vector>

#include "guess/features.hpp"
#include "guess/fifty_fifties.hpp"

namespace mswp {

// Counts the position again for each number that a candidate may show, and describes what follows.
class Lookahead {
public:
    // One number that the cell may show. Only the features of the position after it are set.
    struct Outcome {
        int number;
        double weight;
        Features features;
    };

    // Both must outlive the calls of `describe`.
    void set_position(const Position& position, const Counter& counter);
    // Fills in the features that the screening left. May throw OverBudget or Stopped.
    void describe(Candidate& candidate, Budget& budget);
    // Of the last candidate.
    const std::vector<Outcome>& outcomes() const { return outcomes_; }

private:
    // Sums over a position, which are compared before and after.
    struct Totals {
        double variance = 0, fifty_fifties = 0, certain_fifty_fifties = 0, even_cells = 0;
    };
    struct Sight {
        int cells = 0, free_cells = 0;  // uncertain neighbours
        double decisive = 0;            // the rough chance that they are all safe or all mines
    };

    Totals add_up(const Counter& counter) const;
    Sight sight_from(int cell) const;
    double describe_outcome(int cell, Features& features);

    const Position* position_ = nullptr;
    const Counter* counter_ = nullptr;
    Totals before_;
    std::optional<Position> after_;
    Counter after_counter_;
    FiftyFifties fifty_fifties_;
    std::vector<Outcome> outcomes_;
};

}  // namespace mswp
