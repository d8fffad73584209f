#pragma once

#include "count/binding.hpp"
#include "search/layout_search.hpp"

namespace mswp {

// One allowance of work covers all that a search is asked.
struct BudgetedSearch {
    LayoutSearch search;
    std::int64_t work_left;

    template <class Job>
    auto run(double seconds, Job job) {
        return run_without_gil(nullptr, seconds, [&](StopCheck& stop_check) {
            stop_check.look();
            Budget budget(work_left, stop_check);
            auto result = job(budget);
            work_left -= stop_check.work();
            return result;
        });
    }
};

inline void bind_searching(nanobind::module_& module) {
    namespace nb = nanobind;
    using namespace nb::literals;
    using Name = LayoutSearch::Name;
    using Names = LayoutSearch::Names;
    using Regions = std::vector<
        std::tuple<Names, bool, std::vector<Names>, std::optional<Names>, std::vector<int>>>;

    const auto init = [](BudgetedSearch* self, const Names& known, std::int64_t work) {
        new (self) BudgetedSearch{LayoutSearch(known), work};
    };
    const auto add = [](BudgetedSearch& self, Name source, const NamedCounter::Counts& counts,
                        const NamedCounter::Tables& tables,
                        const NamedCounter::Connectivities& connectivities, const Regions& regions,
                        double seconds) {
        return self.run(seconds, [&](Budget& budget) {
            for (const auto& [scope, mines] : counts)
                self.search.add_count(source, scope, mines, budget);
            for (const auto& [scope, table] : tables) {
                if (!table) throw std::invalid_argument("a table is missing");
                self.search.add_table(source, scope, table->rows, budget);
            }
            for (const auto& [scope, value, neighbours, groups] : connectivities)
                self.search.add_connectivity(source, scope, value, neighbours, groups);
            for (const auto& [scope, value, neighbours, touching, allowed] : regions)
                self.search.add_regions(source, scope, value, neighbours, touching, allowed);
            return true;
        });
    };
    const auto add_clause = [](BudgetedSearch& self, Name source,
                               const std::vector<std::pair<Name, bool>>& clause) {
        self.search.add_clause(source, clause);
    };
    const auto find = [](BudgetedSearch& self, const Names& sources,
                         const std::vector<Names>& changes, double seconds) {
        return self.run(seconds, [&](Budget& budget) {
            const auto changed = self.search.find(sources, changes, budget);
            return std::pair(changed.has_value(), changed.value_or(Names{}));
        });
    };
    nb::class_<BudgetedSearch>(module, "LayoutSearch")
        .def("__init__", init, "known"_a, "work"_a)
        .def("add", add, "source"_a, "counts"_a, "tables"_a, "connectivities"_a, "regions"_a,
             "seconds"_a = forever)
        .def("add_clause", add_clause, "source"_a, "clause"_a)
        .def("find", find, "sources"_a, "changes"_a, "seconds"_a = forever);
}

}  // namespace mswp
