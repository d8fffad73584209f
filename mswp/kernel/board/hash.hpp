#pragma once

#include <cstdint>

namespace mswp {

inline constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15;

// One output of SplitMix64 from the given state. It serves as dealer's rng and as hash.
constexpr std::uint64_t hash64(std::uint64_t state) {
    state += golden_gamma;
    state = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9;
    state = (state ^ (state >> 27)) * 0x94D049BB133111EB;
    return state ^ (state >> 31);
}

}  // namespace mswp
