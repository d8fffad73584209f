#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "count/problem.hpp"
#include "search/cdcl.hpp"

namespace mswp {

// Finds layouts that differ from a known one. Constraints belong to numbered sources, and each
// search says which sources hold. Variables have the names that Python gave them.
class LayoutSearch {
public:
    using Name = std::int64_t;
    using Names = std::vector<Name>;

    // `known` has the variables that are 1 in the known layout.
    explicit LayoutSearch(const Names& known) : known_(known.begin(), known.end()) {}

    void add_count(Name source, const Names& scope, int mines, Budget& budget);
    void add_table(Name source, const Names& scope, const Table& table, Budget& budget);
    void add_connectivity(Name source, const Names& scope, bool value,
                          const std::vector<Names>& neighbours, const std::vector<Names>& groups);
    // Without `touching`, each region must have an allowed size.
    void add_regions(Name source, const Names& scope, bool value,
                     const std::vector<Names>& neighbours, const std::optional<Names>& touching,
                     std::vector<int> allowed);
    void add_clause(Name source, const std::vector<std::pair<Name, bool>>& clause);

    // The variables that change in a layout which changes at least one of each list.
    std::optional<Names> find(const Names& sources, const std::vector<Names>& changes,
                              Budget& budget);

private:
    int variable(Name name);
    std::vector<int> variables(const Names& names);
    std::vector<Literal> literals(const Names& names, bool value);
    Literal guard(Name source);

    Cdcl solver_;
    std::unordered_set<Name> known_;
    std::unordered_map<Name, int> variables_, sources_;
    std::vector<std::pair<Name, Literal>> changed_;  // each variable, and its other value
    std::vector<Literal> guards_;                    // true while a source holds
    Literal last_search_ = negated(Cdcl::always);    // the guard of its changes
};

}  // namespace mswp
