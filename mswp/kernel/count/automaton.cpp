#include "count/automaton.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>

namespace mswp {
namespace {

// The indices into a scope, in the order in which its variables are read.
std::vector<int> reading_order(std::span<const int> scope, std::span<const int> ranks) {
    std::vector<int> order(scope.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](int a, int b) { return ranks[scope[a]] < ranks[scope[b]]; });
    return order;
}

// A reduced ordered binary decision diagram, in which equal functions are one node. `none` is
// false, and node 0 is true.
class Diagram {
public:
    Diagram(const Table& table, Budget& budget) : budget_(budget) {
        nodes_.add(std::array{length(table), 0, 0});
        std::vector<int> later, earlier;
        for (int index = length(table) - 1; index >= 0; --index) {
            const auto node_of = [&](int state) {
                return state == none ? none : later.empty() ? 0 : later[state];
            };
            earlier.clear();
            for (const auto& [safe, mine] : table[index])
                earlier.push_back(node(index, node_of(safe), node_of(mine)));
            later.swap(earlier);
        }
        root_ = later[0];
    }

    int root() const { return root_; }
    // Chooses the variable that `given` fixes.
    void select(int index) {
        selected_ = index;
        results_.assign(nodes_.size(), {unknown, unknown});
    }
    int given(int from, int value) {
        if (from == none || nodes_[from][0] > selected_) return from;
        const int index = nodes_[from][0], safe = nodes_[from][1], mine = nodes_[from][2];
        if (index == selected_) return value ? mine : safe;
        if (results_[from][value] == unknown) {
            const int if_safe = given(safe, value), if_mine = given(mine, value);
            results_[from][value] = node(index, if_safe, if_mine);
        }
        return results_[from][value];
    }
    int size() const { return nodes_.size(); }

private:
    static constexpr int unknown = -2;

    int node(int index, int safe, int mine) {
        budget_.spend(2);
        return safe == mine ? safe : nodes_.add(std::array{index, safe, mine});
    }

    Budget& budget_;
    KeySet<int> nodes_;  // the index of a variable, and the nodes that follow its two values
    std::vector<std::array<int, 2>> results_;
    int root_ = none, selected_ = 0;
};

// `given` recurses once for each variable that it passes.
constexpr int deepest_recursion = 2000;

}  // namespace

// A state is the number of mines still needed, less the fewest that can be needed at that point.
Table ordered_table(const Problem::ExactCount& count, Budget& budget) {
    const int size = length(count.scope);
    const auto fewest = [&](int step) { return std::max(0, count.mines - step); };
    const auto most = [&](int step) { return std::min(count.mines, size - step); };
    Table table(size);
    for (int step = 0; step < size; ++step) {
        const auto state_of = [&](int need) {
            return need < 0 || need > most(step + 1) ? none : need - fewest(step + 1);
        };
        budget.spend(1 + most(step) - fewest(step));
        for (int need = fewest(step); need <= most(step); ++need)
            table[step].push_back({state_of(need), state_of(need - 1)});
    }
    return table;
}

// A state is the function that is left of the variables not yet read.
Table ordered_table(const Problem::Tabulated& constraint, std::span<const int> ranks,
                    Budget& budget) {
    Diagram diagram(*constraint.table, budget);
    Table table;
    table.reserve(constraint.scope.size());
    std::vector<int> states{diagram.root()}, next_states, numbers;
    for (int index : reading_order(constraint.scope, ranks)) {
        if (index > length(table) + deepest_recursion) throw OverBudget{};
        budget.spend(length(states) + diagram.size() / 16);
        diagram.select(index);
        auto& row = table.emplace_back();
        row.reserve(states.size());
        for (int state : states) row.push_back({diagram.given(state, 0), diagram.given(state, 1)});
        numbers.assign(diagram.size(), none);
        next_states.clear();
        for (auto& successors : row)
            for (int& next : successors) {
                if (next == none) continue;
                if (numbers[next] == none) {
                    numbers[next] = length(next_states);
                    next_states.push_back(next);
                }
                next = numbers[next];
            }
        states.swap(next_states);
    }
    return table;
}

ConnectivityAutomaton::ConnectivityAutomaton(const Problem::Connectivity& constraint,
                                             std::span<const int> ranks)
    : member_value_(constraint.value) {
    const std::vector<int> order = reading_order(constraint.scope, ranks);
    std::vector<int> step_of(ranks.size(), none);
    for (int step = 0; step < length(order); ++step) step_of[constraint.scope[order[step]]] = step;
    const auto steps_after = [&](int step, const std::vector<int>& variables) {
        std::vector<int> steps;
        for (int variable : variables)
            if (step_of[variable] > step) steps.push_back(step_of[variable]);
        std::sort(steps.begin(), steps.end());
        return steps;
    };
    for (int step = 0; step < length(order); ++step)
        later_neighbours_.push_back(steps_after(step, constraint.neighbours[order[step]]));
    for (const auto& group : constraint.groups) {
        for (int step : steps_after(none, group)) key_.push_back(step);
        key_.push_back(none);
    }
    states_.add(key_);
}

std::span<const std::array<int, 2>> ConnectivityAutomaton::read(std::span<const char> reached,
                                                                Budget& budget) {
    row_.resize(states());
    next_states_.clear(states());
    for (int number = 0; number < states(); ++number) {
        if (!reached[number]) continue;
        budget.spend(2 + length(states_[number]) / 4);
        for (int value : {0, 1})
            row_[number][value] = successor(states_[number], (value == 1) == member_value_);
    }
    std::swap(states_, next_states_);
    ++step_;
    return row_;
}

int ConnectivityAutomaton::successor(std::span<const int> state, bool is_member) {
    groups_.clear();
    joined_ = later_neighbours_[step_];
    for (std::size_t first = 0, end = 0; first < state.size(); first = ++end) {
        while (state[end] != none) ++end;
        const bool is_beside = state[first] == step_;
        const auto rest = state.subspan(first + is_beside, end - first - is_beside);
        if (is_beside && is_member) {
            merged_.clear();
            std::set_union(joined_.begin(), joined_.end(), rest.begin(), rest.end(),
                           std::back_inserter(merged_));
            joined_.swap(merged_);
        } else {
            groups_.push_back(rest);
        }
    }
    if (is_member) groups_.push_back(joined_);
    return number_groups();
}

int ConnectivityAutomaton::number_groups() {
    std::sort(groups_.begin(), groups_.end(), [](const auto& a, const auto& b) {
        return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
    });
    // A group with nothing beside it can no longer join another.
    if (groups_.size() > 1 && groups_[0].empty()) return none;
    key_.clear();
    if (step_ + 1 < length(later_neighbours_))
        for (const auto& group : groups_) {
            key_.insert(key_.end(), group.begin(), group.end());
            key_.push_back(none);
        }
    return next_states_.add(key_);
}

}  // namespace mswp
