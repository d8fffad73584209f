#pragma once

#include <algorithm>
#include <array>

#include "guess/features.hpp"

namespace mswp {

// One hidden layer of rectified units on the first features, plus a linear term.
template <int inputs, int units>
struct Network {
    float hidden[inputs][units], bias[units], output[units], linear[inputs];

    float operator()(const Features& features) const {
        std::array<float, units> sums;
        std::copy_n(bias, units, sums.begin());
        float result = 0;
        for (int input = 0; input < inputs; ++input) {
            const float value = features[input];
#pragma GCC unroll 1  // unrolled first, it would not become vector code
            for (int unit = 0; unit < units; ++unit) sums[unit] += value * hidden[input][unit];
            result += value * linear[input];
        }
        for (int unit = 0; unit < units; ++unit) result += std::max(sums[unit], 0.f) * output[unit];
        return result;
    }
};

// Each network scores a guess by the logarithm of its chance to win, up to a constant of the
// position. `screening` picks the candidates that are worth counting ahead for, `rank` orders them,
// and `tiebreak` decides between the first few if they are close.
struct Weights {
    Network<feature::screening_count, 16> screening;
    Network<feature::rank_count, 48> rank;
    Network<feature::count, 96> tiebreak;
};

extern const Weights trained_weights;

}  // namespace mswp
