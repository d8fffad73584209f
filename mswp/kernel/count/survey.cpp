#include "count/survey.hpp"

#include <stdexcept>

namespace mswp {

bool prepare(Position& position, Watch& watch) {
    position.apply_single_clues();
    while (position.apply_clue_pairs(watch)) {
    }
    return !position.breaks_a_clue();
}

Survey survey(const Graph& graph, std::span<const int> shown, std::optional<int> total,
              double density, std::int64_t work, Watch& watch) {
    if (!total && !(density > 0 && density < 1))
        throw std::invalid_argument("the density must be above 0 and below 1");
    if (total && *total < 0) throw std::invalid_argument("the total must not be negative");
    if (work < 0) throw std::invalid_argument("the budget must not be negative");
    Position position(graph, total.value_or(0), shown);
    Counter counter;
    Budget budget(std::min(work, largest_counting_budget), watch);
    try {
        watch.look();
        if (!prepare(position, watch)) return {"inconsistent"};
        if (!(total ? counter.count(position, budget)
                    : counter.count_without_total(position, density, budget)))
            return {"inconsistent"};
    } catch (const OverBudget&) {
        return {"too wide"};
    }

    Survey result{"exact", std::vector<double>(graph.size())};
    for (int cell = 0; cell < graph.size(); ++cell) {
        const State state = position.state(cell);
        if (state == State::shown) continue;
        const bool mine = state == State::mine;
        const Share share =
            state == State::unknown ? counter.share(cell) : Share{mine ? 1.0 : 0.0, mine, !mine};
        result.chances[cell] = share.chance;
        if (!share.can_be_mine) result.safe.push_back(cell);
        if (!share.can_be_safe) result.mines.push_back(cell);
    }
    return result;
}

}  // namespace mswp
