#pragma once

#include <memory>

#include "guess/adviser.hpp"

namespace mswp {

class Playout;

// Follows the adviser, but if the effort allows, it races the leading cells of a late position in
// quick play-outs. Their rng come from the position's hash, so a choice depends on nothing else.
class Guesser {
public:
    Guesser(const Graph& graph, const Effort& effort, StopCheck& stop_check,
            const Weights& weights = trained_weights);
    ~Guesser();

    // No unknown cell may be forced, and `counter` holds the count of the position.
    Choice choose(const Position& position, const Counter& counter);
    const Adviser& adviser() const { return adviser_; }

private:
    int race(const Position& position, const Counter& counter);

    Effort::Reach reach_;
    const Weights& weights_;
    StopCheck& stop_check_;
    Adviser adviser_;
    std::unique_ptr<Playout> playout_;
};

}  // namespace mswp
