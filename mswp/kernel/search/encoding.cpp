#include "search/encoding.hpp"

#include "board/graph.hpp"

namespace mswp {
namespace {

constexpr int most_direct_clauses = 24, longest_direct_scope = 16, work_per_state = 200;

// Collects a clause against each way to fail from a state on, unless there are too many.
bool list_failures(const Table& table, std::span<const int> scope, int row, int state, Clause& path,
                   std::vector<Clause>& found) {
    if (state == none) found.push_back(path);
    if (state == none || row == length(table)) return length(found) <= most_direct_clauses;
    const auto& next = table[row][state];
    if (next[0] == next[1]) return list_failures(table, scope, row + 1, next[0], path, found);
    for (const bool value : {false, true}) {
        path.push_back(literal_of(scope[row], !value));
        if (!list_failures(table, scope, row + 1, next[value], path, found)) return false;
        path.pop_back();
    }
    return true;
}

Clause joined(Clause one, const Clause& other) {
    one.insert(one.end(), other.begin(), other.end());
    return one;
}

// Each state gets a variable, which is true if the path that the scope takes goes through it.
void encode_states(Cdcl& solver, const Table& table, std::span<const int> scope, Literal guard,
                   Budget& budget) {
    constexpr Literal never = negated(Cdcl::always);
    std::vector<Literal> states{guard}, later;
    for (int row = 0; row < length(table); ++row) {
        budget.spend(work_per_state * length(states));
        const bool is_last = row + 1 == length(table);
        later.assign(is_last ? 1 : table[row + 1].size(), is_last ? guard : never);
        std::vector<std::array<Clause, 2>> parents(later.size());
        std::array<Clause, 2> targets;
        for (int state = 0; state < length(states); ++state) {
            if (states[state] == never) continue;
            Clause onward{negated(states[state])};
            for (const bool value : {false, true}) {
                const int next = table[row][state][value];
                if (next != none && later[next] == never)
                    later[next] = literal_of(solver.add_variable(false), true);
                const Literal target = next == none ? never : later[next];
                solver.add_clause({onward[0], literal_of(scope[row], !value), target});
                onward.push_back(target);
                targets[value].push_back(target);
                if (next != none) parents[next][value].push_back(states[state]);
            }
            solver.add_clause(onward);
        }
        // These clauses are implied, but they let propagation go in both directions.
        for (const bool value : {false, true}) {
            const Literal other = literal_of(scope[row], !value);
            solver.add_clause(joined({negated(guard), other}, targets[value]));
            for (int next = 0; next < length(later); ++next)
                if (!parents[next][!value].empty())
                    solver.add_clause(joined({negated(later[next]), other}, parents[next][value]));
        }
        for (int next = 0; next < length(later); ++next)
            solver.add_clause(
                joined(joined({negated(later[next])}, parents[next][0]), parents[next][1]));
        states.swap(later);
    }
}

}  // namespace

void encode_table(Cdcl& solver, const Table& table, std::span<const int> scope, Literal guard,
                  Budget& budget) {
    Clause path{negated(guard)};
    std::vector<Clause> failures;
    if (length(scope) <= longest_direct_scope && list_failures(table, scope, 0, 0, path, failures))
        for (Clause& clause : failures) solver.add_clause(std::move(clause));
    else
        encode_states(solver, table, scope, guard, budget);
}

}  // namespace mswp
