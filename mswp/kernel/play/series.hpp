#pragma once

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "board/budget.hpp"
#include "play/rules.hpp"

namespace mswp {

// One entry for each game that was finished before the stop check stopped the series.
struct Results {
    std::vector<Outcome> outcomes;
    std::vector<int> guesses, firsts, shown;
};

// A game depends on the seed and on its own index alone, so a series can be cut anywhere.
struct Series {
    Strategy strategy;
    std::uint64_t seed, first_game;
    bool may_guess;
};

Results play_dealt(const Graph& graph, int total, Start start, const Series& series,
                   std::int64_t games, StopCheck& stop_check);

// A layout takes whole bytes, with cell 0 in the high bit of the first. A start may be `none`.
Results play_given(const Graph& graph, std::span<const std::uint8_t> layouts,
                   std::span<const int> starts, const Series& series, StopCheck& stop_check);

// One game: its outcome, its guesses, and how many cells were revealed.
std::tuple<Outcome, std::vector<int>, int> trace(const Graph& graph, std::vector<int> mines,
                                                 std::span<const int> revealed, Strategy strategy,
                                                 std::uint64_t seed, bool may_guess,
                                                 StopCheck& stop_check);

}  // namespace mswp
