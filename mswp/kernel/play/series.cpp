#include "play/series.hpp"

#include <algorithm>
#include <stdexcept>

#include "play/dealer.hpp"
#include "play/first_cell.hpp"
#include "play/player.hpp"

namespace mswp {
namespace {

// `set_up(index, minefield)` lays a game's mines and returns its first cell.
template <class SetUp>
Results play_series(const Graph& graph, const Series& series, std::int64_t games,
                    StopCheck& stop_check, SetUp set_up) {
    Results results;
    Minefield minefield(graph);
    Player player(graph, series.strategy, series.may_guess, stop_check);
    try {
        stop_check.look();
        for (std::int64_t index = 0; index < games; ++index) {
            const int first = set_up(index, minefield);
            const std::span<const int> revealed(&first, first == none ? 0 : 1);
            results.outcomes.push_back(
                player.play(minefield, revealed, series.seed + series.first_game + index));
            results.guesses.push_back(length(player.guesses()));
            results.firsts.push_back(first);
            results.shown.push_back(player.shown());
        }
    } catch (const Stopped&) {
        // The games finished so far are the answer.
    }
    return results;
}

}  // namespace

Results play_dealt(const Graph& graph, int total, Start start, const Series& series,
                   std::int64_t games, StopCheck& stop_check) {
    if (games < 0) throw std::invalid_argument("the number of games must not be negative");
    auto starts = possible_starts(graph, total, start);
    if (starts.empty()) throw std::invalid_argument("no start leaves room for the mines");
    const bool at_random = series.strategy == Strategy::random;

    Dealer dealer(graph);
    return play_series(
        graph, series, games, stop_check, [&](std::int64_t index, Minefield& minefield) {
            if (index == 0 && !at_random)
                starts = {first_cell(graph, total, series.strategy, start, stop_check)};
            const std::uint64_t game = series.first_game + index;
            const int first =
                starts[at_random ? PythonRandom(series.seed + game).below(length(starts)) : 0];
            minefield.lay(dealer.deal(total, series.seed, game, start, first));
            return first;
        });
}

Results play_given(const Graph& graph, std::span<const std::uint8_t> layouts,
                   std::span<const int> starts, const Series& series, StopCheck& stop_check) {
    const std::size_t stride = (graph.size() + 7) / 8;
    if (layouts.size() != stride * starts.size())
        throw std::invalid_argument("there must be one layout for each start");
    for (int start : starts)
        if (start != none) graph.check_cell(start);

    std::vector<int> mines;
    return play_series(graph, series, length(starts), stop_check,
                       [&](auto index, Minefield& minefield) {
                           const auto bits = layouts.subspan(index * stride, stride);
                           mines.clear();
                           for (int cell = 0; cell < graph.size(); ++cell)
                               if (bits[cell / 8] & 0x80 >> cell % 8) mines.push_back(cell);
                           minefield.lay(mines);
                           return starts[index];
                       });
}

std::tuple<Outcome, std::vector<int>, int> trace(const Graph& graph, std::vector<int> mines,
                                                 std::span<const int> revealed, Strategy strategy,
                                                 std::uint64_t seed, bool may_guess,
                                                 StopCheck& stop_check) {
    for (int cell : mines) graph.check_cell(cell);
    for (int cell : revealed) graph.check_cell(cell);
    std::sort(mines.begin(), mines.end());
    if (std::adjacent_find(mines.begin(), mines.end()) != mines.end())
        throw std::invalid_argument("a mine is listed twice");

    Minefield minefield(graph);
    minefield.lay(mines);
    Player player(graph, strategy, may_guess, stop_check);
    stop_check.look();
    const Outcome outcome = player.play(minefield, revealed, seed);
    return {outcome, player.guesses(), player.shown()};
}

}  // namespace mswp
