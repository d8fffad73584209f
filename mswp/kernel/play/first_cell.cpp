#include "play/first_cell.hpp"

#include <algorithm>
#include <stdexcept>

namespace mswp {

std::vector<int> possible_starts(const Graph& graph, int total, Start start) {
    graph.check_total(total);
    std::vector<int> cells;
    for (int cell = 0; cell < graph.size(); ++cell)
        if (can_start_at(graph, total, start, cell)) cells.push_back(cell);
    return cells;
}

int first_cell(const Graph& graph, int total, Strategy strategy, Start start) {
    if (strategy == Strategy::random)
        throw std::invalid_argument("the strategy random has no fixed first cell");
    const auto cells = possible_starts(graph, total, start);
    if (cells.empty()) return none;
    return cells.front();
}

}  // namespace mswp
