#include "guess/endgame.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "board/hash.hpp"

namespace mswp {
namespace {

// What a state costs apart from reading its rows. It also bounds the memo's size.
constexpr int work_per_state = 64;

}  // namespace

Endgame::Solution Endgame::solve(const Layouts& layouts, Search search, Budget& budget) {
    later_ = search;
    layouts_ = &layouts;
    budget_ = &budget;
    if (++search_ == 1 || search_ == 0) memo_.assign(1 << 10, {}), search_ = 1;
    remembered_ = 0;
    while (length(keys_) < layouts.size()) keys_.push_back(hash64(keys_.size()));
    members_.resize(layouts.size());
    std::iota(members_.begin(), members_.end(), 0);
    sets_.clear();
    moves_.clear();

    const Set all{0, layouts.size(), layouts.size(), 0};
    Solution best = best_move(all, 0, Search::exact);
    if (best.column != none) return best;
    // No cell can tell anything, so the safest wins as much as any.
    for (int column = 0, most = 0; column < layouts.width(); ++column) {
        int safe = 0;
        for (int layout = 0; layout < all.size; ++layout)
            safe += layouts[layout][column] != Layouts::mine;
        if (safe > most) most = safe, best.column = column;
    }
    return best;
}

int Endgame::wins_from(int column) {
    return wins_after({0, layouts_->size(), layouts_->size(), 0}, column, 0);
}

int Endgame::wins(Set set, int floor) {
    if (set.size == 1) return 1;
    if (set.size == 2) return wins_of_pair(set);
    if (const Known& known = slot(set.key); known.search == search_)
        if (known.exact || known.at_most <= floor) return known.at_most;
    const int found = best_move(set, floor, later_).wins;
    remember(set, found, found > floor);
    return found;
}

int Endgame::wins_of_pair(Set set) const {
    const std::uint8_t* a = (*layouts_)[members_[set.first]];
    const std::uint8_t* b = (*layouts_)[members_[set.first + 1]];
    std::uint8_t told_apart = 0;
    for (int column = 0; column < layouts_->width(); ++column)
        told_apart |= (a[column] != b[column]) & (std::max(a[column], b[column]) != Layouts::mine);
    return 1 + told_apart;
}

Endgame::Solution Endgame::best_move(Set set, int floor, Search search) {
    budget_->spend(work_per_state + set.size * (layouts_->width() / Layouts::block));
    const int first = length(moves_);
    list_moves(set);
    const auto is_safer = [](const Move& a, const Move& b) {
        return a.safe != b.safe ? a.safe > b.safe : a.column < b.column;
    };
    if (search == Search::exact) {
        std::sort(moves_.begin() + first, moves_.end(), is_safer);
    } else if (length(moves_) > first + 1) {
        moves_[first] = *std::min_element(moves_.begin() + first, moves_.end(), is_safer);
        moves_.resize(first + 1);
    }
    const int end = length(moves_);
    Solution best{none, 1};
    for (int index = first; index < end; ++index) {
        const int column = moves_[index].column, safe = moves_[index].safe;
        const int to_beat = std::max(floor, best.wins);
        if (safe <= to_beat) {
            best.wins = std::max(best.wins, safe);
            break;
        }
        // A cell that is safe whenever this one is can be revealed first at no cost.
        if (std::any_of(&moves_[first], &moves_[index], [&](const Move& safer) {
                return is_safe_whenever(set, safer.column, column);
            }))
            continue;
        if (const int found = wins_after(set, column, to_beat); found > best.wins)
            best = {column, found};
        if (safe == set.size) break;
    }
    moves_.resize(first);
    return best;
}

// A cell that can show only one number is left out: it can wait for one that tells.
void Endgame::list_moves(Set set) {
    constexpr int block = Layouts::block;
    const auto first = moves_.size();
    const std::uint16_t* const members = &members_[set.first];
    for (int start = 0; start < layouts_->width(); start += block) {
        std::array<std::uint8_t, block> lowest, above_highest{};
        std::array<int, block> mined{};
        lowest.fill(Layouts::mine);
        for (int done = 0; done < set.size; done += 255) {
            std::array<std::uint8_t, block> tally{};
            for (int i = done; i < std::min(set.size, done + 255); ++i) {
                const std::uint8_t* const row = (*layouts_)[members[i]] + start;
#pragma GCC unroll 1  // unrolled first, it would not become vector code
                for (int k = 0; k < block; ++k) {
                    const std::uint8_t entry = row[k], above = entry + 1;  // a mine wraps to 0
                    lowest[k] = lowest[k] < entry ? lowest[k] : entry;
                    above_highest[k] = above_highest[k] > above ? above_highest[k] : above;
                    tally[k] += above == 0;
                }
            }
            for (int k = 0; k < block; ++k) mined[k] += tally[k];
        }
        for (int k = 0; k < block; ++k) {
            if (above_highest[k] <= lowest[k] + 1) continue;
            if (mined[k] == 0) {
                moves_.resize(first);
                return moves_.push_back({start + k, set.size});
            }
            moves_.push_back({start + k, set.size - mined[k]});
        }
    }
}

bool Endgame::is_safe_whenever(Set set, int column, int other) {
    int i = 0;
    for (; i < set.size; ++i) {
        const std::uint8_t* const row = (*layouts_)[members_[set.first + i]];
        if ((row[column] == Layouts::mine) & (row[other] != Layouts::mine)) break;
    }
    budget_->spend(1 + i / 2);
    return i == set.size;
}

int Endgame::wins_after(Set set, int column, int floor) {
    budget_->spend(work_per_state / 4 + 2 * set.size);
    const int first = length(sets_), members = length(members_);
    split(set, column);
    const int end = length(sets_);
    int bound = 0;
    for (int part = first; part < end; ++part) bound += sets_[part].at_most;
    for (int part = first; part < end && bound > floor; ++part) {
        bound -= sets_[part].at_most;
        bound += wins(sets_[part], floor - bound);
    }
    sets_.resize(first);
    members_.resize(members);
    return bound;
}

// Stacks up the layouts in which the cell is safe, by the number shown, smallest part first.
void Endgame::split(Set set, int column) {
    auto& next_of = next_by_number_;
    auto& key = key_by_number_;
    const int numbers = layouts_->highest_number() + 1;
    std::fill_n(next_of.begin(), numbers, 0);
    std::fill_n(key.begin(), numbers, 0);
    next_of[Layouts::mine] = 0;
    key[Layouts::mine] = 0;
    const auto first = sets_.size();
    int next = length(members_);
    members_.resize(next + set.size);
    const std::span members(&members_[set.first], set.size);
    const std::uint8_t* const entries = (*layouts_)[0] + column;
    const std::size_t width = layouts_->width();
    for (const int member : members) {
        const int number = entries[member * width];
        ++next_of[number];
        key[number] += keys_[member];
    }
    for (int number = 0; number < numbers; ++number) {
        const int size = std::exchange(next_of[number], next);
        if (size == 0) continue;
        int at_most = size;
        if (size > 2)
            if (const Known& known = slot(key[number]); known.search == search_)
                at_most = known.at_most;
        sets_.push_back({next, size, at_most, key[number]});
        next += size;
    }
    next_of[Layouts::mine] = next;
    for (const auto member : members) members_[next_of[entries[member * width]]++] = member;
    std::sort(sets_.begin() + first, sets_.end(), [](const Set& a, const Set& b) {
        return a.size != b.size ? a.size < b.size : a.first < b.first;
    });
}

Endgame::Known& Endgame::slot(std::uint64_t key) {
    for (std::size_t index = key;; ++index) {
        Known& known = memo_[index & (memo_.size() - 1)];
        if (known.search != search_ || known.key == key) return known;
    }
}

void Endgame::remember(Set set, int at_most, bool exact) {
    if (2 * ++remembered_ > memo_.size())
        for (const Known& known : std::exchange(memo_, std::vector<Known>(2 * memo_.size())))
            if (known.search == search_) slot(known.key) = known;
    slot(set.key) = {set.key, search_, static_cast<std::uint16_t>(at_most), exact};
}

}  // namespace mswp
