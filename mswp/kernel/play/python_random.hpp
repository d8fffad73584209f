#pragma once

#include <cstdint>
#include <random>

namespace mswp {

// The same numbers as Python's random.Random(seed), so that a game with the strategy `random`
// can be played again outside the kernel.
class PythonRandom {
public:
    explicit PythonRandom(std::uint64_t seed) : PythonRandom(Seeding{seed}) {}

    // int(random() * bound)
    int below(int bound) {
        const auto high = static_cast<double>(twister_() >> 5);
        const auto low = static_cast<double>(twister_() >> 6);
        return static_cast<int>((high * 0x1p26 + low) * 0x1p-53 * bound);
    }

private:
    // The Mersenne Twister's seeding from an array, here the seed's 32-bit words.
    struct Seeding {
        using result_type = std::uint32_t;
        std::uint64_t seed;

        template <class Iterator>
        void generate(Iterator state, Iterator end) const {
            const auto size = static_cast<std::uint32_t>(end - state);
            const auto spread = [&](std::uint32_t i) -> std::uint32_t {
                return state[i - 1] ^ (state[i - 1] >> 30);
            };
            state[0] = 19650218;
            for (std::uint32_t i = 1; i < size; ++i) state[i] = 1812433253u * spread(i) + i;
            const std::uint32_t words = seed >> 32 ? 2 : 1;
            for (std::uint32_t step = 0, i = 1; step < 2 * size - 1; ++step) {
                const std::uint32_t word = step % words;
                const auto key = static_cast<std::uint32_t>(seed >> 32 * word);
                state[i] = step < size ? (state[i] ^ spread(i) * 1664525u) + key + word
                                       : (state[i] ^ spread(i) * 1566083941u) - i;
                if (++i == size) state[0] = state[size - 1], i = 1;
            }
            state[0] = 0x80000000u;
        }
    };

    explicit PythonRandom(Seeding seeding) : twister_(seeding) {}

    std::mt19937 twister_;
};

}  // namespace mswp
