#pragma once

#include <nanobind/nanobind.h>

#include <atomic>
#include <chrono>
#include <limits>
#include <optional>
#include <stdexcept>

#include "board/budget.hpp"

namespace mswp {

struct Stop {
    std::atomic<bool> is_set{false};
};

inline constexpr double forever = std::numeric_limits<double>::infinity();

// The only thread in which Python handles signals. The module sets it on import.
inline unsigned long main_thread = 0;

// Runs `job(stop_check)` without the GIL. The stop_check stops it when the flag is set, the seconds
// are up, or a signal handler raises, as that of Ctrl-C does; that exception is then passed on.
// There is no result if the job was stopped, unless it catches Stopped to keep what it has.
template <class Job>
auto run_without_gil(const Stop* stop, double seconds, Job job) {
    namespace nb = nanobind;
    using Clock = std::chrono::steady_clock;
    constexpr double seconds_between_signal_checks = 0.05;

    if (seconds != seconds) throw std::invalid_argument("seconds must be a number");
    const bool hears_signals = PyThread_get_thread_ident() == main_thread;
    const auto began = Clock::now();
    double next_signal_check = seconds_between_signal_checks;
    bool raised = false;
    StopCheck stop_check([&] {
        const double elapsed = std::chrono::duration<double>(Clock::now() - began).count();
        if (hears_signals && !raised && elapsed >= next_signal_check) {
            next_signal_check = elapsed + seconds_between_signal_checks;
            nb::gil_scoped_acquire gil;
            raised = PyErr_CheckSignals() != 0;
        }
        return raised || elapsed >= seconds || (stop && stop->is_set);
    });

    std::optional<decltype(job(stop_check))> result;
    try {
        nb::gil_scoped_release no_gil;
        result.emplace(job(stop_check));
    } catch (const Stopped&) {
        // The result stays empty.
    }
    if (raised) throw nb::python_error();
    return result;
}

}  // namespace mswp
