#include "count/problem_counter.hpp"

#include <numbers>
#include <numeric>
#include <stdexcept>

#include "count/automaton_graph.hpp"
#include "count/order.hpp"
#include "count/packed_graph.hpp"
#include "count/variable_order.hpp"

namespace mswp {

ProblemCounter::ProblemCounter(const Problem& problem, std::span<const int> order, Budget& budget)
    : box_of_(problem.variables) {
    for (const auto& count : problem.counts)
        if (count.mines < 0 || count.mines > length(count.scope)) is_satisfiable_ = false;
    if (!is_satisfiable_) return;
    if (order.empty() && problem.tables.empty() && problem.connectivities.empty() &&
        problem.cells == problem.variables) {
        is_satisfiable_ = build_packed(problem, budget);
        return;
    }
    Lists components;
    if (order.empty()) {
        components = ordered_components(problem, budget);
    } else {
        for (int variable : order) components.add(variable);
        components.end_list();
    }
    std::iota(box_of_.begin(), box_of_.end(), 0);
    const auto graph = std::make_shared<AutomatonGraph>();
    is_satisfiable_ = graph->build(problem, components, budget);
    graph_ = graph;
}

// Exact counts on cells are a classic position, with a revealed cell for each count.
bool ProblemCounter::build_packed(const Problem& problem, Budget& budget) {
    std::vector<std::vector<int>> neighbours(problem.variables);
    std::vector<int> shown(problem.variables, none);
    for (const auto& count : problem.counts) {
        for (int cell : count.scope) neighbours[cell].push_back(length(shown));
        neighbours.push_back(count.scope);
        shown.push_back(count.mines);
    }
    const Graph board(neighbours);
    Frontier frontier;
    frontier.build(Position(board, 0, shown));
    for (int cell = 0; cell < problem.variables; ++cell) box_of_[cell] = frontier.box_of(cell);
    Order order;
    order.build(frontier, budget);
    const auto graph = std::make_shared<PackedGraph>();
    graph_ = graph;
    return graph->build(frontier, order.components(), none, budget);
}

bool ProblemCounter::count(const Prior& prior, Budget& budget) {
    if (!prior.held.empty() && log_ways().second.size() != prior.held.size())
        throw std::invalid_argument("held must have one chance for each number of mines");
    is_counted_ = can_draw_ = false;  // in case it is stopped
    is_counted_ = is_satisfiable_ && paths_.count(*graph_, 0, prior, budget, shares_);
    can_draw_ = is_counted_ && prior.mines && graph_->is_sorted();
    return is_counted_;
}

void ProblemCounter::require_lone_component() const {
    if (!is_counted_ || graph_->components().size() != 1)
        throw std::invalid_argument("the variables must form one component, which was counted");
}

std::pair<int, std::vector<double>> ProblemCounter::log_ways() const {
    require_lone_component();
    const LayeredGraph::Node sink = graph_->nodes()[graph_->components().front().sink];
    std::vector<double> logs;
    for (int extra = 0; extra < sink.width(); ++extra)
        logs.push_back(paths_.log2_ways(0, extra) * std::numbers::ln2);
    return {sink.fewest, logs};
}

std::vector<int> ProblemCounter::draw(std::span<const double> fractions) const {
    require_lone_component();
    if (!can_draw_ || fractions.size() != box_of_.size())
        throw std::invalid_argument("a draw needs an order, a total and a fraction a variable");
    // The first number asked for chooses the component's mines, which the total has fixed.
    int next = -1;
    std::vector<int> values;
    paths_.draw([&] { return ++next == 0 ? 0 : fractions[next - 1]; }, values);
    return values;
}

}  // namespace mswp
