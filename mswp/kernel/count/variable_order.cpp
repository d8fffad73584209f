#include "count/variable_order.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>

#include "board/hash.hpp"

namespace mswp {
namespace {

constexpr int most_attempts = 60;
// Another attempt is worth its time while the estimate has this many states a variable for each.
constexpr double states_per_attempt = 30;

// The variables of each component, in ascending order.
Lists components_of(const Problem& problem) {
    std::vector<int> parent(problem.variables), variables(problem.variables);
    std::iota(parent.begin(), parent.end(), 0);
    std::iota(variables.begin(), variables.end(), 0);
    const auto root_of = [&](int variable) {
        while (parent[variable] != variable) variable = parent[variable] = parent[parent[variable]];
        return variable;
    };
    const auto unite = [&](const auto& constraints) {
        for (const auto& constraint : constraints)
            for (int variable : constraint.scope)
                parent[root_of(variable)] = root_of(constraint.scope[0]);
    };
    unite(problem.counts);
    unite(problem.tables);
    unite(problem.connectivities);
    std::vector<int> component_of(problem.variables, none);
    int count = 0;
    for (int variable : variables) {
        int& component = component_of[root_of(variable)];
        if (component == none) component = count++;
        component_of[variable] = component;
    }
    Lists components;
    components.group(variables, component_of, count);
    return components;
}

// Compares orders by the scopes that they keep open. Connectedness has a scope for each edge.
class OrderSearch {
public:
    OrderSearch(const Problem& problem, Budget& budget);

    std::vector<int> best_order(std::span<const int> variables);

private:
    std::vector<int> index_order(std::span<const int> variables) const;
    std::vector<int> greedy_order(std::span<const int> variables, int start, double patience);
    double estimate_states(std::span<const int> order);
    void reset(std::span<const int> variables);

    int first_secret_;
    Budget& budget_;
    Lists scopes_, scopes_of_;
    std::vector<int> unplaced_, opened_at_;  // by scope
    std::vector<int> open_scopes_;           // by variable, or `none` until it is placed
};

OrderSearch::OrderSearch(const Problem& problem, Budget& budget)
    : first_secret_(problem.cells), budget_(budget), open_scopes_(problem.variables) {
    const auto add = [&](std::span<const int> scope) {
        for (int variable : scope) scopes_.add(variable);
        scopes_.end_list();
    };
    for (const auto& count : problem.counts) add(count.scope);
    for (const auto& constraint : problem.tables) add(constraint.scope);
    for (const auto& constraint : problem.connectivities)
        for (int index = 0; index < length(constraint.scope); ++index)
            for (int other : constraint.neighbours[index])
                if (other > constraint.scope[index]) add(std::array{constraint.scope[index], other});
    scopes_of_.invert(scopes_, problem.variables);
    unplaced_.resize(scopes_.size());
    opened_at_.resize(scopes_.size());
}

void OrderSearch::reset(std::span<const int> variables) {
    for (int variable : variables) {
        budget_.spend(1 + length(scopes_of_[variable]) / 4);
        open_scopes_[variable] = none;
        for (int scope : scopes_of_[variable]) unplaced_[scope] = length(scopes_[scope]);
    }
}

// The cells in ascending order, which suits a law that covers a grid evenly. A secret comes just
// before the cell that it alone shares a scope with, or else before the first that needs it.
std::vector<int> OrderSearch::index_order(std::span<const int> variables) const {
    std::vector<std::array<int, 3>> places;
    for (int variable : variables) {
        int place = variable;
        if (variable >= first_secret_)
            for (int scope : scopes_of_[variable]) {
                const auto members = scopes_[scope];
                const int first = *std::min_element(members.begin(), members.end());
                const auto is_cell = [&](int member) { return member < first_secret_; };
                place = std::min(place, first);
                if (std::count_if(members.begin(), members.end(), is_cell) == 1) {
                    place = first;
                    break;
                }
            }
        places.push_back({place, variable < first_secret_, variable});
    }
    std::sort(places.begin(), places.end());
    std::vector<int> order;
    for (const auto& place : places) order.push_back(place[2]);
    return order;
}

// Always closes the scope that has the fewest variables left. `patience` favours the oldest.
std::vector<int> OrderSearch::greedy_order(std::span<const int> variables, int start,
                                           double patience) {
    reset(variables);
    std::vector<int> order;
    std::priority_queue<std::pair<double, int>> waiting;
    const auto place = [&](int variable) {
        if (open_scopes_[variable] != none) return;
        open_scopes_[variable] = 0;
        order.push_back(variable);
        for (int scope : scopes_of_[variable]) {
            if (unplaced_[scope] == length(scopes_[scope])) opened_at_[scope] = length(order);
            if (--unplaced_[scope] > 0)
                waiting.emplace(-unplaced_[scope] - patience * opened_at_[scope], scope);
        }
    };
    place(start);
    for (int next : variables) {
        while (!waiting.empty()) {
            const int scope = waiting.top().second;
            waiting.pop();
            if (unplaced_[scope] == 0) continue;
            for (int variable : scopes_[scope])
                if (variable >= first_secret_) place(variable);
            for (int variable : scopes_[scope]) place(variable);
        }
        place(next);
    }
    return order;
}

// A layer has at most a state for each choice of the placed variables that are in open scopes, and
// about one for each choice of a partial sum in every open scope.
double OrderSearch::estimate_states(std::span<const int> order) {
    reset(order);
    const auto sums = [&](int scope) {
        return 1.0 + std::min(unplaced_[scope], length(scopes_[scope]) - unplaced_[scope]);
    };
    double states = 0, sum_bits = 0;
    int remembered = 0;
    for (int variable : order) {
        open_scopes_[variable] = length(scopes_of_[variable]);
        remembered += open_scopes_[variable] > 0;
        double growth = 1;
        for (int scope : scopes_of_[variable]) {
            growth /= sums(scope);
            if (--unplaced_[scope] == 0)
                for (int member : scopes_[scope]) remembered -= --open_scopes_[member] == 0;
            growth *= sums(scope);
        }
        sum_bits += std::log2(growth);
        states += std::exp2(std::min({1.0 * remembered, sum_bits, 900.0}));
    }
    return states;
}

std::vector<int> OrderSearch::best_order(std::span<const int> variables) {
    constexpr double patiences[] = {0.01, 0.3, 3, 0.1, -0.001};
    std::vector<int> best = index_order(variables);
    double fewest = estimate_states(best);
    int start = best.front();
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        if (!(fewest > states_per_attempt * (attempt + 0.5) * length(variables))) break;
        std::vector<int> order = greedy_order(variables, start, patiences[attempt % 5]);
        start = attempt % 3 == 2 ? variables[hash64(attempt) % variables.size()] : order.back();
        if (const double states = estimate_states(order); states < fewest) {
            fewest = states;
            best = std::move(order);
        }
    }
    return best;
}

}  // namespace

Lists ordered_components(const Problem& problem, Budget& budget) {
    const Lists components = components_of(problem);
    OrderSearch search(problem, budget);
    Lists ordered;
    for (int component = 0; component < components.size(); ++component) {
        for (int variable : search.best_order(components[component])) ordered.add(variable);
        ordered.end_list();
    }
    return ordered;
}

}  // namespace mswp
