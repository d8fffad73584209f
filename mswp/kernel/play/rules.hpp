#pragma once

#include <cstdint>

#include "board/graph.hpp"
#include "guess/adviser.hpp"

namespace mswp {

enum class Strategy { safest, best, deep, random };

inline const Effort& effort_of(Strategy strategy) {
    return strategy == Strategy::deep ? effort_of_deep : effort_of_best;
}

// What the dealer promises about the first cell: no mine, a 0, or nothing.
enum class Start { safe, opening, any };

enum class Outcome : std::uint8_t { lost, won, too_wide };

// Whether the mines fit on the cells that the promise leaves.
inline bool can_start_at(const Graph& graph, int total, Start start, int cell) {
    const int spared = start == Start::any ? 0 : start == Start::safe ? 1 : 1 + graph.degree(cell);
    return total <= graph.size() - spared;
}

}  // namespace mswp
