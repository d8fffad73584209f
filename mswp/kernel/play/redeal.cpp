#include "play/redeal.hpp"

#include <algorithm>

#include "board/hash.hpp"

namespace mswp {

void Redeal::clear_cell(int cell, const Position& position, const Counter& counter,
                        std::uint64_t seed, std::vector<char>& mined) {
    const auto luck = [&](int other) { return hash64(hash64(seed + cell) + other); };
    const auto recount = [&](Counter& into, const Position& of) {
        Budget budget(default_counting_budget, stop_check_);
        into.count(of, budget);
    };
    const auto fix = [&](Position& in, Counter& with, int other, bool mine) {
        const Share share = with.share(other);
        mine ? in.prove_mine(other) : in.prove_safe(other);
        if (share.can_be_mine && share.can_be_safe) recount(with, in);
    };
    Position old_position = position, new_position = position;
    old_position.prove_mine(cell);
    new_position.prove_safe(cell);
    mined[cell] = false;
    recount(old_counter_, old_position);
    recount(new_counter_, new_position);

    // Cell by cell, a uniform draw that would have given the old layout decides the new one.
    for (int other : counter.frontier().cells()) {
        if (other == cell) continue;
        const double chance = old_counter_.share(other).chance;
        const double within = static_cast<double>(luck(other) >> 11) * 0x1p-53;
        const double draw = mined[other] ? within * chance : chance + within * (1 - chance);
        fix(old_position, old_counter_, other, mined[other]);
        const Share share = new_counter_.share(other);
        mined[other] = !share.can_be_safe || (share.can_be_mine && draw < share.chance);
        fix(new_position, new_counter_, other, mined[other]);
    }

    // Free cells, picked at random, make up the total.
    const int missing = new_position.mines_left() - old_position.mines_left();
    std::vector<int> free;
    for (int other = 0; missing != 0 && other < position.graph().size(); ++other)
        if (new_position.is_unknown(other) && mined[other] == (missing < 0)) free.push_back(other);
    std::partial_sort(free.begin(), free.begin() + std::abs(missing), free.end(),
                      [&](int a, int b) { return luck(a) < luck(b); });
    for (int index = 0; index < std::abs(missing); ++index) mined[free[index]] = missing > 0;
}

}  // namespace mswp
