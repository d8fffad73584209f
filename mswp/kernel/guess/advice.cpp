#include "guess/advice.hpp"

#include "count/survey.hpp"

namespace mswp {

Advice advise(const Graph& graph, std::span<const int> shown, int total, bool, Watch& watch) {
    Position position(graph, total, shown);
    if (!prepare(position)) return {};
    Counter counter;
    Budget budget(default_counting_budget, watch);
    try {
        if (!counter.count(position, budget)) return {};
    } catch (const OverBudget&) {
        return {};
    } catch (const Stopped&) {
        return {};
    }
    if (position.has_safe_cell()) return {position.take_safe_cell(), {}, "safe"};
    return {counter.safest_cell(position), {}, "safest"};
}

}  // namespace mswp
