#include "search/layout_search.hpp"

#include <algorithm>
#include <stdexcept>

#include "board/graph.hpp"
#include "count/automaton.hpp"
#include "search/encoding.hpp"
#include "search/regions.hpp"

namespace mswp {
namespace {

using Names = LayoutSearch::Names;

// Each list, with the places in the scope instead of names.
std::vector<std::vector<int>> places(const Names& scope, const std::vector<Names>& lists) {
    std::unordered_map<LayoutSearch::Name, int> place;
    for (int index = 0; index < length(scope); ++index) place[scope[index]] = index;
    std::vector<std::vector<int>> found;
    for (const Names& names : lists) {
        found.emplace_back();
        for (auto name : names) {
            if (!place.contains(name)) throw std::invalid_argument("a variable is out of scope");
            found.back().push_back(place[name]);
        }
    }
    return found;
}

std::vector<std::vector<int>> adjacency(const Names& scope, const std::vector<Names>& neighbours) {
    if (scope.size() != neighbours.size())
        throw std::invalid_argument("each variable must have a list of neighbours");
    return places(scope, neighbours);
}

template <class Check>
Cdcl::LazyCheck guarded(Literal guard, MemberGraph graph, Check check) {
    return [=](const Cdcl& solver, Clause& conflict, Budget& budget) mutable {
        if (!solver.is_true(guard)) return true;
        const bool may_hold = check(graph, solver, conflict);
        budget.spend(graph.take_work());
        if (!may_hold) conflict.push_back(negated(guard));
        return may_hold;
    };
}

}  // namespace

int LayoutSearch::variable(Name name) {
    const auto [entry, is_new] = variables_.try_emplace(name);
    if (is_new) {
        entry->second = solver_.add_variable(true, known_.contains(name));
        changed_.emplace_back(name, literal_of(entry->second, !known_.contains(name)));
    }
    return entry->second;
}

std::vector<int> LayoutSearch::variables(const Names& names) {
    std::vector<int> found;
    for (Name name : names) found.push_back(variable(name));
    return found;
}

std::vector<Literal> LayoutSearch::literals(const Names& names, bool value) {
    std::vector<Literal> found;
    for (Name name : names) found.push_back(literal_of(variable(name), value));
    return found;
}

Literal LayoutSearch::guard(Name source) {
    const auto [entry, is_new] = sources_.try_emplace(source, length(guards_));
    if (is_new) guards_.push_back(literal_of(solver_.add_variable(false), true));
    return guards_[entry->second];
}

void LayoutSearch::add_count(Name source, const Names& scope, int mines, Budget& budget) {
    if (mines < 0 || mines > length(scope)) return add_clause(source, {});
    if (scope.empty()) return;
    add_table(source, scope, ordered_table({variables(scope), mines}, budget), budget);
}

void LayoutSearch::add_table(Name source, const Names& scope, const Table& table, Budget& budget) {
    if (scope.size() != table.size())
        throw std::invalid_argument("a table must have a row for each variable");
    const Literal holds = guard(source);
    encode_table(solver_, table, variables(scope), holds, budget);
}

// Each known group is one more node, which is always a member.
void LayoutSearch::add_connectivity(Name source, const Names& scope, bool value,
                                    const std::vector<Names>& neighbours,
                                    const std::vector<Names>& groups) {
    std::vector<Literal> members = literals(scope, value);
    std::vector<std::vector<int>> near = adjacency(scope, neighbours);
    for (const std::vector<int>& exits : places(scope, groups)) {
        for (int node : exits) near[node].push_back(length(members));
        members.push_back(Cdcl::always);
        near.push_back(exits);
    }
    solver_.add_lazy(guarded(guard(source), {members, near},
                             [](MemberGraph& graph, const Cdcl& solver, Clause& conflict) {
                                 return graph.may_be_connected(solver, conflict);
                             }));
}

void LayoutSearch::add_regions(Name source, const Names& scope, bool value,
                               const std::vector<Names>& neighbours,
                               const std::optional<Names>& touching, std::vector<int> allowed) {
    std::sort(allowed.begin(), allowed.end());
    if (!allowed.empty() && allowed[0] < 0) throw std::invalid_argument("a size is negative");
    const std::vector<int> starts = places(scope, {touching.value_or(Names{})})[0];
    const bool each = !touching;
    const auto check = [=](MemberGraph& graph, const Cdcl& solver, Clause& conflict) {
        return each ? graph.each_size_may_fit(solver, allowed, conflict)
                    : graph.size_may_fit(solver, starts, allowed, conflict);
    };
    const MemberGraph graph(literals(scope, value), adjacency(scope, neighbours));
    solver_.add_lazy(guarded(guard(source), graph, check));
}

void LayoutSearch::add_clause(Name source, const std::vector<std::pair<Name, bool>>& given) {
    Clause clause{negated(guard(source))};
    for (const auto& [name, value] : given) clause.push_back(literal_of(variable(name), value));
    solver_.add_clause(clause);
}

std::optional<Names> LayoutSearch::find(const Names& sources, const std::vector<Names>& changes,
                                        Budget& budget) {
    solver_.add_clause({negated(last_search_)});
    last_search_ = literal_of(solver_.add_variable(false), true);
    for (const Names& names : changes) {
        Clause clause{negated(last_search_)};
        for (Name name : names) clause.push_back(literal_of(variable(name), !known_.contains(name)));
        solver_.add_clause(clause);
    }
    if (!changes.empty())
        for (Name name : changes[0]) solver_.focus(variable(name));

    std::vector<Literal> assumptions;
    for (Literal holds : guards_) assumptions.push_back(negated(holds));
    for (Name source : sources)
        if (const auto entry = sources_.find(source); entry != sources_.end())
            assumptions[entry->second] = guards_[entry->second];
    assumptions.push_back(last_search_);
    if (!solver_.solve(assumptions, budget)) return std::nullopt;
    Names found;
    for (const auto& [name, other_value] : changed_)
        if (solver_.is_true(other_value)) found.push_back(name);
    return found;
}

}  // namespace mswp
