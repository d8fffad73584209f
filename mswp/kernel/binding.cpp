// The module mswp.kernel._native. It converts arguments and nothing more; see _native.pyi.

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <string>
#include <utility>

#include "count/binding.hpp"
#include "count/position_count.hpp"
#include "generate/binding.hpp"
#include "play/advice.hpp"
#include "play/binding.hpp"
#include "play/dealer.hpp"
#include "play/first_cell.hpp"
#include "play/series.hpp"
#include "search/binding.hpp"
#include "without_gil.hpp"

namespace nb = nanobind;
using namespace nb::literals;
using namespace mswp;

namespace {

using Cells = std::vector<int>;
using Name = std::string_view;

Start start_named(Name name) {
    if (name == "safe") return Start::safe;
    if (name == "opening") return Start::opening;
    if (name == "any") return Start::any;
    throw std::invalid_argument("there is no start rule " + std::string(name));
}

// A number beyond the cells is impossible all the same, and must not overflow.
Cells unpacked(const nb::bytes& packed) {
    Cells shown(packed.size() / sizeof(int));
    for (std::size_t cell = 0; cell < shown.size(); ++cell) {
        std::memcpy(&shown[cell], packed.c_str() + cell * sizeof(int), sizeof(int));
        shown[cell] = std::clamp(shown[cell], none, length(shown) + 1);
    }
    return shown;
}

// Lists of plain ints, all of one length. Anything else gives no bytes, and is left to Python.
nb::bytes packed(nb::handle rows) {
    if (!PyList_CheckExact(rows.ptr())) return nb::bytes("");
    Cells entries;
    std::size_t width = 0;
    for (nb::handle row : nb::borrow<nb::list>(rows)) {
        if (!PyList_CheckExact(row.ptr())) return nb::bytes("");
        if (width == 0) entries.reserve(nb::len(rows) * (width = nb::len(row)));
        if (width == 0 || nb::len(row) != width) return nb::bytes("");
        for (PyObject* item : std::span(PySequence_Fast_ITEMS(row.ptr()), width)) {
            if (!PyLong_CheckExact(item)) return nb::bytes("");
            int overflow = 0;
            const long entry = PyLong_AsLongAndOverflow(item, &overflow);
            if (overflow || !std::in_range<int>(entry)) return nb::bytes("");
            entries.push_back(static_cast<int>(entry));
        }
    }
    return nb::bytes(entries.data(), entries.size() * sizeof(int));
}

void bind_counting(nb::module_& module) {
    module.def("packed", packed, "rows"_a.none());

    nb::class_<PositionCount>(module, "Count")
        .def_ro("status", &PositionCount::status)
        .def_prop_ro("chances",
                     [](const PositionCount& count) {
                         // NumPy copies a view far sooner than a list.
                         const nb::bytes packed(count.chances.data(),
                                                count.chances.size() * sizeof(double));
                         return nb::steal(PyMemoryView_FromObject(packed.ptr())).attr("cast")("d");
                     })
        .def_ro("log2_layouts", &PositionCount::log2_layouts)
        .def_ro("safe", &PositionCount::safe)
        .def_ro("mines", &PositionCount::mines);

    module.def(
        "count",
        [](const Graph& graph, nb::handle given, std::optional<int> total, double density,
           double seconds, std::int64_t budget) {
            const Cells shown = nb::isinstance<nb::bytes>(given)
                                    ? unpacked(nb::borrow<nb::bytes>(given))
                                    : nb::cast<Cells>(given);
            return run_without_gil(nullptr, seconds, [&](StopCheck& stop_check) {
                return count_position(graph, shown, total, density, budget, stop_check);
            });
        },
        "graph"_a, "shown"_a, "total"_a.none(), "density"_a = 0.2, "seconds"_a = forever,
        "budget"_a = default_counting_budget);
}

void bind_advising(nb::module_& module) {
    nb::class_<Advice>(module, "Advice")
        .def_ro("cell", &Advice::cell)
        .def_ro("win", &Advice::win)
        .def_ro("why", &Advice::why)
        .def_ro("then", &Advice::then)
        .def_ro("ranking", &Advice::ranking);

    module.def(
        "advise",
        [](const Graph& graph, const Cells& shown, int total, Name strategy, bool thorough,
           double seconds) {
            const Effort& effort = effort_of(strategy_named(strategy));
            const auto think = [&](StopCheck& stop_check) {
                return advise(graph, shown, total, effort, thorough, stop_check);
            };
            return run_without_gil(nullptr, seconds, think).value_or(Advice{});
        },
        "graph"_a, "shown"_a, "total"_a, "strategy"_a, "thorough"_a = false, "seconds"_a = forever);
}

void bind_dealing(nb::module_& module) {
    module.def(
        "first_cell",
        [](const Graph& graph, int total, Name strategy, Name start, const Stop* stop) {
            return run_without_gil(stop, forever, [&](StopCheck& stop_check) {
                return first_cell(graph, total, strategy_named(strategy), start_named(start),
                                  stop_check);
            });
        },
        "graph"_a, "total"_a, "strategy"_a, "start"_a, "stop"_a.none() = nb::none());

    module.def(
        "deal",
        [](const Graph& graph, int total, std::uint64_t seed, std::uint64_t game, Name start,
           int first) -> Cells {
            return Dealer(graph).deal(total, seed, game, start_named(start), first);
        },
        "graph"_a, "total"_a, "seed"_a, "game"_a, "start"_a, "first"_a);
}

void bind_playing(nb::module_& module) {
    nb::class_<Results>(module, "Results")
        .def_prop_ro("outcomes",
                     [](const Results& results) {
                         return nb::bytes(results.outcomes.data(), results.outcomes.size());
                     })
        .def_ro("guesses", &Results::guesses)
        .def_ro("shown", &Results::shown)
        .def_ro("firsts", &Results::firsts);

    module.def(
        "play_dealt",
        [](const Graph& graph, int total, Name strategy, Name start, std::uint64_t seed,
           std::uint64_t first_game, std::int64_t games, const Stop* stop, bool guess) {
            const Series series{strategy_named(strategy), seed, first_game, guess};
            return run_without_gil(stop, forever, [&](StopCheck& stop_check) {
                return play_dealt(graph, total, start_named(start), series, games, stop_check);
            });
        },
        "graph"_a, "total"_a, "strategy"_a, "start"_a, "seed"_a, "first_game"_a, "games"_a,
        "stop"_a.none() = nb::none(), "guess"_a = true);

    module.def(
        "play_given",
        [](const Graph& graph, const nb::bytes& layouts, const Cells& starts, Name strategy,
           std::uint64_t seed, std::uint64_t first_game, const Stop* stop, bool guess) {
            const Series series{strategy_named(strategy), seed, first_game, guess};
            const std::span bits(static_cast<const std::uint8_t*>(layouts.data()), layouts.size());
            return run_without_gil(stop, forever, [&](StopCheck& stop_check) {
                return play_given(graph, bits, starts, series, stop_check);
            });
        },
        "graph"_a, "layouts"_a, "starts"_a, "strategy"_a, "seed"_a, "first_game"_a,
        "stop"_a.none() = nb::none(), "guess"_a = true);

    module.def(
        "trace",
        [](const Graph& graph, const Cells& mines, const Cells& revealed, Name strategy,
           std::uint64_t seed, const Stop* stop, bool guess) {
            return run_without_gil(stop, forever, [&](StopCheck& stop_check) {
                const auto [outcome, guesses, shown] = trace(
                    graph, mines, revealed, strategy_named(strategy), seed, guess, stop_check);
                return std::tuple(static_cast<int>(outcome), guesses, shown);
            });
        },
        "graph"_a, "mines"_a, "revealed"_a, "strategy"_a, "seed"_a, "stop"_a.none() = nb::none(),
        "guess"_a = true);
}

}  // namespace

NB_MODULE(_native, module) {
    // A daemon thread may still hold an object when Python exits.
    nb::set_leak_warnings(false);
    main_thread = nb::cast<unsigned long>(
        nb::module_::import_("threading").attr("main_thread")().attr("ident"));

    nb::class_<Graph>(module, "Graph")
        .def(nb::init<const std::vector<Cells>&>(), "neighbours"_a)
        .def("__len__", &Graph::size);
    nb::class_<Stop>(module, "Stop").def(nb::init<>()).def("set", [](Stop& stop) {
        stop.is_set = true;
    });

    nb::exception<OverBudget>(module, "TooWide");

    bind_counting(module);
    bind_problems(module);
    bind_advising(module);
    bind_dealing(module);
    bind_playing(module);
    bind_sampling(module);
    bind_generating(module);
    bind_searching(module);
}
