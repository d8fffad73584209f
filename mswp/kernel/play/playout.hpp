#pragma once

#include <unordered_map>

#include "play/guesser.hpp"
#include "play/minefield.hpp"
#include "play/redeal.hpp"

namespace mswp {

// Estimates the chance that an effort wins, without bias and with far less noise than a real game.
// A guess never loses: the mine is dealt elsewhere, and the result is multiplied by the guess's
// safety. A searched endgame counts with its exact chance.
class Playout {
public:
    // `luck` sums, over the guesses, how far the number shown took each feature from its mean.
    // Its own mean is zero, so any multiple of it can be taken off the chance to cut the noise.
    struct Result {
        double chance = 1;
        Features luck{};
    };

    Playout(const Graph& graph, const Effort& effort, const Weights& weights, StopCheck& stop_check,
            bool tracks_luck = false)
        : graph_(graph),
          stop_check_(stop_check),
          tracks_luck_(tracks_luck),
          guesser_(graph, effort, stop_check, weights),
          minefield_(graph),
          redeal_(stop_check) {}

    // Play-outs of one game share their rng, so that their differences are small.
    void set_seed(std::uint64_t seed);
    void forget() { steps_.clear(); }
    // From a position with its count, on a layout that fits it, starting with a guess at `cell`.
    // May throw OverBudget or Stopped.
    Result after_guess(Position position, const Counter& counter, std::vector<char> mined,
                       int cell);

private:
    struct Step {
        int cell;
        double chance;
        std::vector<int> searched;  // the cells of a separate game that was searched out
        std::vector<Lookahead::Outcome> luck;
    };

    const Step& step(const Position& position);
    Step step_at(const Position& position, const Counter& counter, int cell);
    void guess(Position& position, const Counter& counter, std::vector<char>& mined,
               const Step& step, Result& result);
    void lay(const std::vector<char>& mined);

    const Graph& graph_;
    StopCheck& stop_check_;
    bool tracks_luck_;
    Guesser guesser_;
    Minefield minefield_;
    Counter counter_;
    Lookahead lookahead_;
    Redeal redeal_;
    std::uint64_t seed_ = 0;
    std::unordered_map<std::uint64_t, Step> steps_;
};

}  // namespace mswp
