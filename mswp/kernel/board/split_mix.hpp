#pragma once

#include <bit>
#include <cstdint>

#include "board/hash.hpp"

namespace mswp {

// SplitMix64. Each index has a stream of its own, so a series can be cut anywhere.
class SplitMix {
public:
    SplitMix(std::uint64_t seed, std::uint64_t index) : state_(hash64(hash64(seed) + index)) {}

    std::uint64_t next() {
        const std::uint64_t draw = hash64(state_);
        state_ += golden_gamma;
        return draw;
    }
    // Masking and drawing again has no bias, unlike a remainder.
    std::uint64_t below(std::uint64_t bound) {
        const std::uint64_t mask = std::bit_ceil(bound) - 1;
        while (true)
            if (const std::uint64_t draw = next() & mask; draw < bound) return draw;
    }
    // In [0, 1).
    double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

private:
    std::uint64_t state_;
};

}  // namespace mswp
