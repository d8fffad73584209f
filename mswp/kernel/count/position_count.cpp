#include "count/position_count.hpp"

#include <limits>
#include <memory>
#include <stdexcept>

namespace mswp {

constexpr int largest_to_keep = 1 << 14;

bool prepare(Position& position, StopCheck& stop_check) {
    position.apply_single_clues();
    while (position.apply_clue_pairs(stop_check)) {
    }
    return !position.breaks_a_clue();
}

PositionCount count_position(const Graph& graph, std::span<const int> shown,
                             std::optional<int> total, double density, std::int64_t work,
                             StopCheck& stop_check) {
    if (!total && !(density > 0 && density < 1))
        throw std::invalid_argument("the density must be above 0 and below 1");
    if (total && *total < 0) throw std::invalid_argument("the total must not be negative");
    if (work < 0) throw std::invalid_argument("the budget must not be negative");
    Position position(graph, total.value_or(0), shown);
    // A bot counts thousands of small positions, and fresh memory would take a third of the time.
    thread_local std::unique_ptr<Counter> spare;
    auto borrowed = spare ? std::move(spare) : std::make_unique<Counter>();
    Counter& counter = *borrowed;
    Budget budget(std::min(work, largest_counting_budget), stop_check);
    try {
        stop_check.look();
        if (!prepare(position, stop_check)) return {"inconsistent"};
        if (!(total ? counter.count(position, budget)
                    : counter.count_without_total(position, density, budget)))
            return {"inconsistent"};
    } catch (const OverBudget&) {
        return {"too wide"};
    }

    PositionCount result{"exact",
                  std::vector<double>(graph.size(), std::numeric_limits<double>::quiet_NaN())};
    result.log2_layouts = counter.shares().log2_layouts;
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
    if (counter.layered().weights() + graph.size() < largest_to_keep) spare = std::move(borrowed);
    return result;
}

}  // namespace mswp
