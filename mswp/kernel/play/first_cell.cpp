#include "play/first_cell.hpp"

#include <algorithm>
#include <stdexcept>

#include "play/advice.hpp"

namespace mswp {
namespace {

// How far each cell is from the nearest source, or the number of cells if there is no way.
template <class IsSource>
std::vector<int> distances_from(const Graph& graph, IsSource is_source) {
    std::vector<int> distances(graph.size(), graph.size()), queue;
    for (int cell = 0; cell < graph.size(); ++cell)
        if (is_source(cell)) distances[cell] = 0, queue.push_back(cell);
    for (int next = 0; next < length(queue); ++next)
        for (int other : graph[queue[next]])
            if (distances[other] == graph.size()) {
                distances[other] = distances[queue[next]] + 1;
                queue.push_back(other);
            }
    return distances;
}

// An opening should be wide, clear of the rim so that it can spread, and near a corner, where
// a later guess would be hardest to avoid. On an expert board that is the fourth cell of the
// fourth row.
int best_opening(const Graph& graph, const std::vector<int>& cells) {
    int widest = 0, narrowest = graph.size();
    for (int cell : cells) widest = std::max(widest, graph.degree(cell));
    for (int cell = 0; cell < graph.size(); ++cell)
        if (graph.degree(cell) > 0) narrowest = std::min(narrowest, graph.degree(cell));
    const auto to_rim =
        distances_from(graph, [&](int cell) { return graph.degree(cell) < widest; });
    const auto to_corner =
        distances_from(graph, [&](int cell) { return graph.degree(cell) == narrowest; });
    const int clearance = graph.size() > 300 ? 3 : 2;
    const auto rank = [&](int cell) {
        return std::pair(-std::min(to_rim[cell], clearance), to_corner[cell]);
    };
    return *std::min_element(cells.begin(), cells.end(),
                             [&](int a, int b) { return rank(a) < rank(b); });
}

}  // namespace

std::vector<int> possible_starts(const Graph& graph, int total, Start start) {
    graph.check_total(total);
    std::vector<int> cells;
    for (int cell = 0; cell < graph.size(); ++cell)
        if (can_start_at(graph, total, start, cell)) cells.push_back(cell);
    return cells;
}

int first_cell(const Graph& graph, int total, Strategy strategy, Start start,
               StopCheck& stop_check) {
    if (strategy == Strategy::random)
        throw std::invalid_argument("the strategy random has no fixed first cell");
    const auto cells = possible_starts(graph, total, start);
    if (cells.empty()) return none;
    if (strategy == Strategy::safest) return cells.front();
    if (start == Start::opening) return best_opening(graph, cells);
    // All cells are equally safe, so the promise of a safe start does not change the best one.
    const std::vector<int> blank(graph.size(), none);
    const int advised = advise(graph, blank, total, effort_of(strategy), false, stop_check).cell;
    return advised == none ? cells.front() : advised;
}

}  // namespace mswp
