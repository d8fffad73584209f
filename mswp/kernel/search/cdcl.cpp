#include "search/cdcl.hpp"

#include <algorithm>

#include "board/graph.hpp"

namespace mswp {
namespace {

// Level 0 has what always holds, and level 1 all the assumptions.
constexpr int assumption_level = 1;
constexpr int conflicts_per_restart = 100, deepest_minimisation = 30;
constexpr double activity_growth = 1.05, largest_activity = 1e100;

}  // namespace

Cdcl::Cdcl() { assign(literal_of(add_variable(false), true), no_clause); }

int Cdcl::add_variable(bool is_decision, bool preferred) {
    const int variable = length(variables_);
    variables_.push_back({.is_decision = is_decision, .preferred = preferred});
    values_.resize(2 * variables_.size());
    watches_.resize(2 * variables_.size());
    if (is_decision) {
        heap_.push_back(variable);
        sift_up(variable, length(heap_) - 1);
    }
    return variable;
}

void Cdcl::add_clause(Clause clause) {
    backtrack(0);
    std::sort(clause.begin(), clause.end());
    clause.erase(std::unique(clause.begin(), clause.end()), clause.end());
    for (int index = 0; index < length(clause); ++index)
        if (is_true(clause[index]) || (index && clause[index - 1] == negated(clause[index])))
            return;
    std::erase_if(clause, [&](Literal literal) { return is_false(literal); });
    if (clause.empty())
        is_contradictory_ = true;
    else if (clause.size() == 1)
        assign(clause[0], no_clause);
    else
        store(clause, 0);
}

// A glue of 0 marks a clause that was given, and not learnt.
int Cdcl::store(std::span<const Literal> clause, int glue) {
    const int offset = length(arena_);
    arena_.push_back(length(clause));
    arena_.push_back(glue);
    arena_.insert(arena_.end(), clause.begin(), clause.end());
    watches_[clause[0]].push_back({offset, clause[1]});
    watches_[clause[1]].push_back({offset, clause[0]});
    learnt_clauses_ += glue > 0;
    return offset;
}

void Cdcl::assign(Literal literal, int reason) {
    values_[literal] = 1;
    values_[negated(literal)] = -1;
    Variable& variable = variables_[variable_of(literal)];
    variable.level = level();
    variable.reason = reason;
    trail_.push_back(literal);
}

void Cdcl::backtrack(int to_level) {
    if (level() <= to_level) return;
    for (; length(trail_) > level_starts_[to_level]; trail_.pop_back()) {
        const Literal literal = trail_.back();
        const int index = variable_of(literal);
        values_[literal] = values_[negated(literal)] = 0;
        Variable& variable = variables_[index];
        variable.phase = literal == literal_of(index, true);
        if (variable.is_decision && variable.place_in_heap < 0) {
            heap_.push_back(index);
            sift_up(index, length(heap_) - 1);
        }
    }
    level_starts_.resize(to_level);
    propagated_ = trail_.size();
}

bool Cdcl::solve(std::span<const Literal> assumptions, Budget& budget) {
    backtrack(0);
    budget.spend(length(variables_));
    for (Variable& variable : variables_) variable.phase = variable.preferred;
    // The lengths of the runs between restarts follow the Luby sequence.
    std::int64_t restarts = 1, run = 1, conflicts = 0;
    while (!is_contradictory_) {
        if (find_conflict(budget)) {
            int highest = 0;
            for (Literal literal : conflict_)
                highest = std::max(highest, variables_[variable_of(literal)].level);
            is_contradictory_ = highest == 0;
            if (highest <= assumption_level) return false;
            backtrack(highest);
            learn(budget);
            ++conflicts;
        } else if (level() == 0) {
            if (learnt_clauses_ > most_learnt_) forget_clauses(budget);
            if (!assume(assumptions)) return false;
        } else if (conflicts >= run * conflicts_per_restart) {
            conflicts = 0;
            const bool is_longest = (restarts & -restarts) == run;
            restarts += is_longest;
            run = is_longest ? 1 : 2 * run;
            backtrack(learnt_clauses_ > most_learnt_ ? 0 : assumption_level);
        } else if (!decide()) {
            return true;
        }
    }
    return false;
}

bool Cdcl::assume(std::span<const Literal> assumptions) {
    level_starts_.push_back(length(trail_));
    for (Literal literal : assumptions) {
        if (is_false(literal)) return false;
        if (!is_true(literal)) assign(literal, no_clause);
    }
    return true;
}

bool Cdcl::find_conflict(Budget& budget) {
    if (const int clause = propagate(budget); clause != no_clause) {
        conflict_.assign(literals(clause).begin(), literals(clause).end());
        return true;
    }
    for (const LazyCheck& check : lazy_) {
        conflict_.clear();
        if (!check(*this, conflict_, budget)) return true;
    }
    return false;
}

// Unit propagation with two watched literals. Returns a clause that is false, if one is found.
int Cdcl::propagate(Budget& budget) {
    std::int64_t work = 0;
    int broken = no_clause;
    while (propagated_ < trail_.size() && broken == no_clause) {
        const Literal lost = negated(trail_[propagated_++]);
        std::vector<Watch>& watches = watches_[lost];
        work += 1 + length(watches);
        auto kept = watches.begin();
        for (const Watch watch : watches) {
            if (is_true(watch.blocker) || broken != no_clause) {
                *kept++ = watch;
                continue;
            }
            const std::span<Literal> clause = literals(watch.clause);
            if (clause[0] == lost) std::swap(clause[0], clause[1]);
            if (!is_true(clause[0])) {
                auto open = clause.begin() + 2;
                while (open != clause.end() && is_false(*open)) ++open;
                work += (open - clause.begin()) / 8;
                if (open != clause.end()) {
                    std::swap(clause[1], *open);
                    watches_[clause[1]].push_back({watch.clause, clause[0]});
                    continue;
                }
                if (is_false(clause[0]))
                    broken = watch.clause;
                else
                    assign(clause[0], watch.clause);
            }
            *kept++ = {watch.clause, clause[0]};
        }
        watches.erase(kept, watches.end());
    }
    // This may throw, and a conflict at level 0 would not be found again.
    is_contradictory_ |= broken != no_clause && level() == 0;
    budget.spend(work);
    return broken;
}

// Resolves the conflict up to its first unique implication point, and jumps back.
void Cdcl::learn(Budget& budget) {
    learnt_.assign(1, always);
    int open = 0, place = length(trail_);
    std::span<const Literal> resolvent = conflict_;
    while (true) {
        for (Literal literal : resolvent) {
            Variable& variable = variables_[variable_of(literal)];
            if (variable.seen || variable.level == 0) continue;
            variable.seen = true;
            seen_.push_back(variable_of(literal));
            if (variable.level > assumption_level) bump(variable_of(literal));
            if (variable.level == level())
                ++open;
            else
                learnt_.push_back(literal);
        }
        while (!variables_[variable_of(trail_[--place])].seen) continue;
        if (--open == 0) break;
        resolvent = literals(variables_[variable_of(trail_[place])].reason);
    }
    learnt_[0] = negated(trail_[place]);
    const auto is_spare = [&](Literal literal) { return is_redundant(literal, 0); };
    learnt_.erase(std::remove_if(learnt_.begin() + 1, learnt_.end(), is_spare), learnt_.end());
    const int work = 4 * length(seen_);
    for (int variable : seen_) variables_[variable].seen = false;
    seen_.clear();

    const auto level_of = [&](Literal literal) { return variables_[variable_of(literal)].level; };
    std::sort(learnt_.begin() + 1, learnt_.end(), [&](Literal one, Literal other) {
        return std::pair(level_of(one), one) > std::pair(level_of(other), other);
    });
    int glue = 1;
    for (int index = 1; index < length(learnt_); ++index)
        glue += level_of(learnt_[index]) != level_of(learnt_[index - 1]);
    backtrack(learnt_.size() == 1 ? 0 : level_of(learnt_[1]));
    assign(learnt_[0], learnt_.size() == 1 ? no_clause : store(learnt_, glue));
    increment_ *= activity_growth;
    budget.spend(work);
}

// Whether a literal of the learnt clause follows from the others.
bool Cdcl::is_redundant(Literal literal, int depth) {
    const int reason = variables_[variable_of(literal)].reason;
    if (reason == no_clause || depth > deepest_minimisation) return false;
    for (Literal cause : literals(reason).subspan(1)) {
        Variable& variable = variables_[variable_of(cause)];
        if (variable.seen || variable.level == 0) continue;
        if (!is_redundant(cause, depth + 1)) return false;
        variable.seen = true;
        seen_.push_back(variable_of(cause));
    }
    return true;
}

// At level 0: drops the clauses that are true, and half of the learnt ones, the worst and oldest.
void Cdcl::forget_clauses(Budget& budget) {
    budget.spend(length(arena_));
    std::vector<std::pair<int, int>> learnt;
    for (int clause = 0; clause < length(arena_); clause += header + arena_[clause])
        if (arena_[clause + 1] > 0) learnt.emplace_back(-arena_[clause + 1], clause);
    std::sort(learnt.begin(), learnt.end());
    learnt.resize(learnt.size() / 2);
    for (const auto& [glue, clause] : learnt) literals(clause)[0] = always;

    std::vector<int> old;
    old.swap(arena_);
    for (std::vector<Watch>& watches : watches_) watches.clear();
    learnt_clauses_ = 0;
    Clause kept;
    for (auto clause = old.begin(); clause != old.end(); clause += header + clause[0]) {
        kept.assign(clause + header, clause + header + clause[0]);
        if (std::any_of(kept.begin(), kept.end(), [&](Literal one) { return is_true(one); }))
            continue;
        std::erase_if(kept, [&](Literal literal) { return is_false(literal); });
        store(kept, clause[1]);
    }
    most_learnt_ += 200;
}

bool Cdcl::decide() {
    while (!heap_.empty()) {
        const int variable = pop_most_active();
        const Literal literal = literal_of(variable, variables_[variable].phase);
        if (values_[literal]) continue;
        level_starts_.push_back(length(trail_));
        assign(literal, no_clause);
        return true;
    }
    return false;
}

void Cdcl::bump(int index) {
    Variable& bumped = variables_[index];
    if ((bumped.activity += increment_) > largest_activity) {
        for (Variable& variable : variables_) variable.activity /= largest_activity;
        increment_ /= largest_activity;
    }
    if (bumped.place_in_heap >= 0) sift_up(index, bumped.place_in_heap);
}

void Cdcl::sift_up(int variable, int place) {
    for (; place > 0; place = (place - 1) / 2) {
        const int parent = heap_[(place - 1) / 2];
        if (variables_[parent].activity >= variables_[variable].activity) break;
        heap_[place] = parent;
        variables_[parent].place_in_heap = place;
    }
    heap_[place] = variable;
    variables_[variable].place_in_heap = place;
}

int Cdcl::pop_most_active() {
    const int top = heap_.front(), last = heap_.back();
    heap_.pop_back();
    int place = 0;
    for (int child = 1; child < length(heap_); place = child, child = 2 * child + 1) {
        if (child + 1 < length(heap_) &&
            variables_[heap_[child + 1]].activity > variables_[heap_[child]].activity)
            ++child;
        heap_[place] = heap_[child];
        variables_[heap_[place]].place_in_heap = place;
    }
    if (!heap_.empty()) sift_up(last, place);
    variables_[top].place_in_heap = -1;
    return top;
}

}  // namespace mswp
