#include "play/advice.hpp"

#include <stdexcept>

#include "count/position_count.hpp"
#include "play/guesser.hpp"

namespace mswp {
namespace {

std::string_view name_of(Reason reason) {
    switch (reason) {
        case Reason::first: return "first";
        case Reason::endgame: return "endgame";
        case Reason::region: return "region";
        case Reason::rough: return "rough";
        case Reason::fifty_fifty: return "fifty-fifty";
        case Reason::lookahead: return "lookahead";
        default: return "safest";
    }
}

bool count(Counter& counter, const Position& position, StopCheck& stop_check) {
    Budget budget(default_counting_budget, stop_check);
    return counter.count(position, budget);
}

// `position` has every forced cell proved, and some are safe.
Advice advise_safe(const Position& position, Position unproved, bool thorough,
                   StopCheck& stop_check) {
    Advice advice{none, std::nullopt, "safe"};
    for (int cell = position.graph().size() - 1; cell >= 0; --cell) {
        if (position.state(cell) == State::safe) advice.cell = cell;
        if (position.state(cell) == State::mine) unproved.prove_mine(cell);
    }
    if (!thorough) return advice;
    // The search must see the safe cells, for the numbers that they will show.
    try {
        Counter counter;
        count(counter, unproved, stop_check);
        if (const auto whole =
                Adviser(effort_to_search_out, stop_check).search_all(unproved, counter))
            advice.win = whole->chance;
    } catch (const OverBudget&) {
        // The cell is safe all the same.
    }
    return advice;
}

Advice advise_guess(const Position& position, const Counter& counter, Effort effort, bool thorough,
                    StopCheck& stop_check) {
    if (thorough) {
        if (const auto whole =
                Adviser(effort_to_search_out, stop_check).search_all(position, counter))
            return {whole->cell, whole->chance, name_of(Reason::endgame)};
        effort.race = {};  // an analysis plays out only on request
    }
    Guesser guesser(position.graph(), effort, stop_check);
    const Choice choice = guesser.choose(position, counter);
    const Adviser& adviser = guesser.adviser();
    Advice advice{choice.cell, std::nullopt, name_of(choice.reason)};
    if (choice.reason == Reason::endgame) advice.win = choice.chance;
    if (choice.game != none)
        if (const auto& game = adviser.regions().games()[choice.game]; game.is_blind) {
            const auto cells = adviser.regions().cells_of(choice.game);
            advice.then.assign(cells.begin() + 1, cells.end() - game.mines);
        }
    for (const Candidate& candidate : adviser.candidates())
        advice.ranking.emplace_back(candidate.cell, candidate.next_safety,
                                    std::min(1.f, candidate.features[feature::one_safe]));
    return advice;
}

}  // namespace

bool settle(Position& position, Counter& counter, StopCheck& stop_check) {
    if (!prepare(position, stop_check) || !count(counter, position, stop_check)) return false;
    return !counter.prove_forced(position) || count(counter, position, stop_check);
}

Advice advise(const Graph& graph, std::span<const int> shown, int total, const Effort& effort,
              bool thorough, StopCheck& stop_check) {
    if (total < 0) throw std::invalid_argument("the total must not be negative");
    const Position unproved(graph, total, shown);
    Position position = unproved;
    Counter counter;
    try {
        stop_check.look();
        if (!settle(position, counter, stop_check)) return {};
        if (position.has_safe_cell()) return advise_safe(position, unproved, thorough, stop_check);
        if (position.is_won()) return {};
        return advise_guess(position, counter, effort, thorough, stop_check);
    } catch (const OverBudget&) {
        return {};
    }
}

}  // namespace mswp
