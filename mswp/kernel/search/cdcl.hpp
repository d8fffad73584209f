#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "board/budget.hpp"

namespace mswp {

// Twice its variable, plus one if it is negated.
using Literal = int;
using Clause = std::vector<Literal>;

constexpr Literal literal_of(int variable, bool value) { return 2 * variable + !value; }
constexpr Literal negated(Literal literal) { return literal ^ 1; }
constexpr int variable_of(Literal literal) { return literal >> 1; }

// An incremental SAT solver by conflict-driven clause learning, with lazy constraints.
class Cdcl {
public:
    // Looks at a partial assignment. If that breaks its constraint, it returns false and fills in
    // an implied clause whose literals are all false. It must be exact on a whole assignment.
    using LazyCheck = std::function<bool(const Cdcl&, Clause&, Budget&)>;

    // `always` is a literal that is true.
    Cdcl();
    static constexpr Literal always = 0;

    // Only the decision variables are branched on, so propagation must decide the others.
    int add_variable(bool is_decision, bool preferred = false);
    void add_clause(Clause clause);
    void add_lazy(LazyCheck check) { lazy_.push_back(std::move(check)); }
    // Makes the next search start at this variable.
    void focus(int variable) { bump(variable); }

    // Whether an assignment fits the assumptions. If so, it can be read until the next change.
    bool solve(std::span<const Literal> assumptions, Budget& budget);
    bool is_true(Literal literal) const { return values_[literal] > 0; }
    bool is_false(Literal literal) const { return values_[literal] < 0; }

private:
    // A clause is known by its offset in `arena_`, which holds its size, glue and literals.
    static constexpr int header = 2, no_clause = -1;
    struct Watch {
        int clause;
        Literal blocker;
    };
    struct Variable {
        int level = 0, reason = no_clause, place_in_heap = -1;
        double activity = 0;
        bool is_decision = false, preferred = false, phase = false, seen = false;
    };

    std::span<Literal> literals(int clause) {
        return {arena_.data() + clause + header, static_cast<std::size_t>(arena_[clause])};
    }
    int level() const { return static_cast<int>(level_starts_.size()); }
    int store(std::span<const Literal> clause, int glue);
    void assign(Literal literal, int reason);
    void backtrack(int to_level);
    bool assume(std::span<const Literal> assumptions);
    bool find_conflict(Budget& budget);
    int propagate(Budget& budget);
    void learn(Budget& budget);
    bool is_redundant(Literal literal, int depth);
    void forget_clauses(Budget& budget);
    bool decide();
    void bump(int variable);
    void sift_up(int variable, int place);
    int pop_most_active();

    std::vector<Variable> variables_;
    std::vector<std::int8_t> values_;          // of each literal: 1, -1, or 0 while it is open
    std::vector<std::vector<Watch>> watches_;  // of each literal, visited when it becomes false
    std::vector<int> arena_, level_starts_, heap_, seen_;
    std::vector<Literal> trail_;
    std::vector<LazyCheck> lazy_;
    Clause conflict_, learnt_;
    std::size_t propagated_ = 0;
    int learnt_clauses_ = 0, most_learnt_ = 2000;
    double increment_ = 1;
    bool is_contradictory_ = false;
};

}  // namespace mswp
