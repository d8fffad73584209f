#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <stdexcept>

#include "count/counter.hpp"
#include "count/problem_counter.hpp"
#include "count/region_table.hpp"
#include "without_gil.hpp"

namespace mswp {

// A table that has been checked, and converted once.
struct CheckedTable {
    explicit CheckedTable(Table given) : rows(std::move(given)) {
        if (rows.empty() || rows[0].size() != 1)
            throw std::invalid_argument("a table must start with one state");
        for (int index = 0; index < length(rows); ++index) {
            const int states = index + 1 < length(rows) ? length(rows[index + 1]) : 1;
            for (const auto& successors : rows[index])
                for (int next : successors)
                    if (next < none || next >= states)
                        throw std::invalid_argument("a table leads to a state that it lacks");
        }
    }
    Table rows;
};

// A ProblemCounter whose variables have the names that Python gave them.
class NamedCounter {
public:
    using Names = std::vector<std::int64_t>;
    using Counts = std::vector<std::pair<Names, int>>;
    using Tables = std::vector<std::pair<Names, const CheckedTable*>>;
    using Connectivities =
        std::vector<std::tuple<Names, bool, std::vector<Names>, std::vector<Names>>>;

    NamedCounter(const Counts& counts, const Tables& tables, const Connectivities& connectivities,
                 const Names& order, std::int64_t first_secret, Budget& budget)
        : names(order) {
        const auto add = [&](const auto& constraints) {
            for (const auto& constraint : constraints)
                for (auto name : std::get<0>(constraint)) names.push_back(name);
        };
        add(counts);
        add(tables);
        add(connectivities);
        std::sort(names.begin(), names.end());
        names.erase(std::unique(names.begin(), names.end()), names.end());
        if (!order.empty() && order.size() != names.size())
            throw std::invalid_argument("the order must have every variable");

        Problem problem;
        problem.variables = length(names);
        problem.cells = index_of(first_secret);
        for (const auto& [scope, mines] : counts) problem.counts.push_back({indices(scope), mines});
        for (const auto& [scope, table] : tables) {
            if (!table || scope.size() != table->rows.size())
                throw std::invalid_argument("a table must have a row for each variable");
            problem.tables.push_back({indices(scope), &table->rows});
        }
        for (const auto& [scope, value, neighbours, groups] : connectivities) {
            if (scope.size() != neighbours.size())
                throw std::invalid_argument("each variable must have a list of neighbours");
            Problem::Connectivity connectivity{indices(scope), value, {}, {}};
            for (const Names& near : neighbours) connectivity.neighbours.push_back(indices(near));
            for (const Names& near : groups) connectivity.groups.push_back(indices(near));
            problem.connectivities.push_back(std::move(connectivity));
        }
        counter.emplace(problem, indices(order), budget);
    }

    Names names;
    std::optional<ProblemCounter> counter;

private:
    int index_of(std::int64_t name) const {
        return static_cast<int>(std::lower_bound(names.begin(), names.end(), name) - names.begin());
    }
    std::vector<int> indices(const Names& scope) {
        seen_in_.resize(names.size());
        ++scopes_;
        std::vector<int> found;
        found.reserve(scope.size());
        for (auto name : scope) {
            const int index = index_of(name);
            if (index == length(names) || names[index] != name || seen_in_[index] == scopes_)
                throw std::invalid_argument("a variable is unknown, or is named twice");
            seen_in_[index] = scopes_;
            found.push_back(index);
        }
        return found;
    }

    std::vector<int> seen_in_;
    int scopes_ = 0;
};

inline void bind_problems(nanobind::module_& module) {
    namespace nb = nanobind;
    using namespace nb::literals;
    using Names = NamedCounter::Names;

    nb::class_<CheckedTable>(module, "Table").def(nb::init<Table>(), "rows"_a);

    const auto regions = [](const std::vector<std::vector<int>>& neighbours, bool member,
                            const std::vector<int>& sizes, std::int64_t work, double seconds) {
        return run_without_gil(nullptr, seconds, [&](StopCheck& stop_check) {
            Budget budget(std::min(work, largest_counting_budget / 2), stop_check);
            return CheckedTable(region_table(neighbours, member, sizes, budget));
        });
    };
    module.def("region_table", regions, "neighbours"_a, "member"_a, "sizes"_a, "work"_a,
               "seconds"_a = forever);

    const auto build = [](const NamedCounter::Counts& counts, const NamedCounter::Tables& tables,
                          const NamedCounter::Connectivities& connectivities, const Names& order,
                          std::int64_t first_secret, std::int64_t work, double seconds) {
        return run_without_gil(nullptr, seconds, [&](StopCheck& stop_check) {
            // A unit of work may store two weights here, and their offsets must fit an int.
            Budget budget(std::min(work, largest_counting_budget / 2), stop_check);
            stop_check.look();
            return NamedCounter(counts, tables, connectivities, order, first_secret, budget);
        });
    };
    module.def("problem_counter", build, "counts"_a, "tables"_a, "connectivities"_a, "order"_a,
               "first_secret"_a, "work"_a, "seconds"_a = forever);

    // Each variable's chance, the forced ones, and the same for a free cell.
    using Result = std::tuple<bool, std::vector<double>, std::vector<std::pair<int, bool>>>;
    const auto count = [](NamedCounter& self, std::optional<int> total, int free, double density,
                          const std::vector<double>& held, double seconds) {
        if (!(density > 0 && density < 1) || free < 0 ||
            !std::all_of(held.begin(), held.end(), [](double p) { return p >= 0 && p <= 1; }))
            throw std::invalid_argument("a chance or the number of free cells is out of range");
        return run_without_gil(nullptr, seconds, [&](StopCheck& stop_check) {
            Budget budget(default_counting_budget, stop_check);
            Result result;
            auto& [fits, chances, forced] = result;
            fits = self.counter->count({total, free, density, held}, budget);
            const int variables = length(self.names);
            for (int index = 0; fits && index <= variables; ++index) {
                const Share& share =
                    index < variables ? self.counter->share(index) : self.counter->free_share();
                chances.push_back(share.chance);
                if (share.can_be_mine != share.can_be_safe)
                    forced.emplace_back(index, share.can_be_mine);
            }
            return result;
        });
    };
    const auto draw = [](const NamedCounter& self, const std::vector<double>& fractions) {
        const std::vector<int> values = self.counter->draw(fractions);
        Names ones;
        for (int index = 0; index < length(values); ++index)
            if (values[index]) ones.push_back(self.names[index]);
        return ones;
    };
    nb::class_<NamedCounter>(module, "ProblemCounter")
        .def_ro("variables", &NamedCounter::names)
        .def("count", count, "total"_a.none(), "free"_a, "density"_a, "held"_a,
             "seconds"_a = forever)
        .def("log_ways", [](const NamedCounter& self) { return self.counter->log_ways(); })
        .def("draw", draw, "fractions"_a);
}

}  // namespace mswp
