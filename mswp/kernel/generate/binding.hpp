#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/vector.h>

#include "generate/prover.hpp"
#include "without_gil.hpp"

namespace mswp {

inline void bind_generating(nanobind::module_& module) {
    namespace nb = nanobind;
    using namespace nb::literals;

    const auto play = [](Prover& prover, const std::vector<int>& mines, int first,
                         double seconds) -> nb::object {
        const auto attempt = run_without_gil(nullptr, seconds, [&](StopCheck& stop_check) {
            stop_check.look();
            return prover.play(mines, first, stop_check);
        });
        if (!attempt) return nb::none();
        const nb::bytes unknown(attempt->unknown.data(), attempt->unknown.size());
        return nb::make_tuple(attempt->left, attempt->too_wide, attempt->frontier, unknown);
    };
    nb::class_<Prover>(module, "Prover")
        .def(nb::init<const Graph&>(), "graph"_a, nb::keep_alive<1, 2>())
        .def("play", play, "mines"_a, "first"_a, "seconds"_a = forever);
}

}  // namespace mswp
