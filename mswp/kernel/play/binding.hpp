#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <string>

#include "count/sampler.hpp"
#include "play/rules.hpp"
#include "play/win_chances.hpp"
#include "without_gil.hpp"

namespace mswp {

inline Strategy strategy_named(std::string_view name) {
    if (name == "safest") return Strategy::safest;
    if (name == "best") return Strategy::best;
    if (name == "deep") return Strategy::deep;
    if (name == "random") return Strategy::random;
    throw std::invalid_argument("the kernel has no strategy " + std::string(name));
}

inline void bind_sampling(nanobind::module_& module) {
    namespace nb = nanobind;
    using namespace nb::literals;
    using Cells = std::vector<int>;

    const auto draw = [](Sampler& sampler, std::uint64_t seed, std::uint64_t index,
                         double seconds) {
        return run_without_gil(nullptr, seconds, [&](StopCheck& stop_check) {
            return sampler.draw(seed, index, stop_check);
        });
    };
    nb::class_<Sampler>(module, "Sampler")
        .def(nb::init<const Graph&, const Cells&, int>(), "graph"_a, "shown"_a, "total"_a,
             nb::keep_alive<1, 2>())
        .def("draw", draw, "seed"_a, "index"_a, "seconds"_a = forever);

    const auto search = [](WinChances& chances, const Cells& cells, const Stop* stop) {
        return run_without_gil(stop, forever, [&](StopCheck& stop_check) {
            return chances.search(cells, stop_check).value_or(std::vector<double>{});
        });
    };
    const auto play = [](WinChances& chances, const Cells& cells, std::uint64_t seed,
                         std::uint64_t first, int layouts, const Stop* stop) {
        return run_without_gil(stop, forever, [&](StopCheck& stop_check) {
            return chances.play(cells, seed, first, layouts, stop_check);
        });
    };
    const auto init = [](WinChances* place, const Graph& graph, const Cells& shown, int total,
                         std::string_view strategy) {
        new (place) WinChances(graph, shown, total, effort_of(strategy_named(strategy)));
    };
    nb::class_<WinChances>(module, "WinChances")
        .def("__init__", init, "graph"_a, "shown"_a, "total"_a, "strategy"_a,
             nb::keep_alive<1, 2>())
        .def("search", search, "cells"_a, "stop"_a.none() = nb::none())
        .def("play", play, "cells"_a, "seed"_a, "first"_a, "layouts"_a,
             "stop"_a.none() = nb::none());
}

}  // namespace mswp
