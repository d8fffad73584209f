#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "generate/components.hpp"
#include "play/minefield.hpp"

namespace mswp {

// Where play without a guess stopped. All but `left` is empty after a win.
struct Attempt {
    int left = 0;           // unknown cells; 0 is a win
    bool too_wide = false;  // a count was given up, so perfect play might get further
    std::vector<int> frontier{};
    std::vector<std::uint8_t> unknown{};  // 1 or 0 for each cell
};

// Plays many layouts of one graph, each from its start cell and without a guess.
class Prover {
public:
    explicit Prover(const Graph& graph)
        : graph_(graph),
          minefield_(graph),
          blank_(graph, 0),
          position_(blank_),
          components_(graph) {}

    Attempt play(std::span<const int> mines, int first, StopCheck& stop_check);

private:
    void lay(std::span<const int> mines, int first);
    bool prove_by_counting(StopCheck& stop_check);
    Attempt stuck() const;

    const Graph& graph_;
    Minefield minefield_;
    Position blank_, position_;
    Components components_;
    Counter counter_;
    std::vector<bool> laid_;
    bool too_wide_ = false;
};

}  // namespace mswp
