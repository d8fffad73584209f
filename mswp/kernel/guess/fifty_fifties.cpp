#include "guess/fifty_fifties.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <utility>

namespace mswp {
namespace {

// Beyond these, a 50/50 is too unlikely to be worth the search.
constexpr int most_witnesses = 3, largest_box = 5, most_around_free_cell = 5;

}  // namespace

void FiftyFifties::find_pairs(const Position& position, const Frontier& frontier) {
    sides_.clear();
    witnesses_.clear();
    for (int box = 0; box < frontier.boxes(); ++box) {
        const auto cells = frontier.cells_of(box);
        if (length(cells) > largest_box) continue;
        for (int i = 1; i < length(cells); ++i)
            for (int k = 0; k < i; ++k) add_pair(position, cells[k], cells[i]);
    }
}

void FiftyFifties::find_others(const Position& position, const Frontier& frontier) {
    const Graph& graph = position.graph();
    const auto is_hemmed_in = [&](int cell) {
        return position.is_unknown(cell) && frontier.box_of(cell) == none &&
               position.unknown_around(cell) <= most_around_free_cell;
    };
    for (int cell = 0; cell < graph.size(); ++cell)
        if (is_hemmed_in(cell))
            for (int other : graph[cell])
                if (other > cell && is_hemmed_in(other)) add_pair(position, cell, other);

    side_of_.assign(graph.size(), 0);
    tilt_.resize(graph.size());
    for (int clue = 0; clue < frontier.clues(); ++clue) {
        if (frontier.room(clue) != 2 || length(frontier.boxes_of(clue)) != 2) continue;
        const int start = frontier.cells_of(frontier.boxes_of(clue)[0])[0];
        if (side_of_[start] == 0) add_chain(position, start);
    }
}

void FiftyFifties::add_pair(const Position& position, int a, int b) {
    const auto around_a = position.graph()[a], around_b = position.graph()[b];
    int found[most_witnesses + 1], count = 0;
    for (auto i = around_a.begin(), k = around_b.begin();
         i != around_a.end() || k != around_b.end();) {
        const int left = i == around_a.end() ? INT_MAX : *i;
        const int right = k == around_b.end() ? INT_MAX : *k;
        const int cell = found[count] = std::min(left, right);
        i += left == cell;
        k += right == cell;
        count += (left != right) & (cell != a) & (cell != b) & position.is_unknown(cell);
        if (count > most_witnesses) return;
    }
    sides_.add(a);
    sides_.add(b);
    sides_.end_list();
    for (int i = 0; i < count; ++i) witnesses_.add(found[i]);
    witnesses_.end_list();
}

void FiftyFifties::add_chain(const Position& position, int start) {
    const Graph& graph = position.graph();
    chain_.assign(1, start);
    side_of_[start] = 1;
    int balance = 0;
    for (int next = 0; next < length(chain_); ++next) {
        const int cell = chain_[next];
        balance += side_of_[cell];
        for (int near : graph[cell]) {
            tilt_[near] += side_of_[cell];
            if (position.state(near) != State::shown || position.unknown_around(near) != 2)
                continue;
            for (int other : graph[near])
                if (position.is_unknown(other) && side_of_[other] == 0) {
                    side_of_[other] = -side_of_[cell];
                    chain_.push_back(other);
                }
        }
    }
    for (int cell : chain_) tilt_[cell] = 0;
    found_.clear();
    bool hidden = balance == 0;
    for (int cell : chain_)
        for (int near : graph[cell]) {
            if (std::exchange(tilt_[near], 0) == 0) continue;
            hidden &= position.state(near) != State::shown;
            if (position.is_unknown(near)) found_.push_back(near);
        }
    if (!hidden || length(found_) > most_witnesses) return;
    for (int side : {1, -1})
        for (int cell : chain_)
            if (side_of_[cell] == side) sides_.add(cell);
    sides_.end_list();
    for (int cell : found_) witnesses_.add(cell);
    witnesses_.end_list();
}

double FiftyFifties::rough_chance(int index, const Counter& counter) const {
    const int cell = sides(index)[0], box = counter.frontier().box_of(cell);
    const double mined = counter.share(cell).chance;
    double chance = 2 * mined * (1 - mined);
    if (length(sides(index)) > 2) {
        chance = 1;
    } else if (box != none) {
        // Take the box to hold one of the two whole numbers of mines around its mean.
        const int size = counter.frontier().size_of(box);
        const double mean = mined * size, below = std::floor(mean);
        const double split = below * (size - below) + (mean - below) * (size - 2 * below - 1);
        chance = 2 * split / (size * (size - 1));
    }
    for (int witness : witnesses(index)) chance *= counter.share(witness).chance;
    return chance;
}

double FiftyFifties::chance(int index, const Position& position, const Counter& counter,
                            Budget& budget) {
    budget.spend(position.graph().size() / 64);
    supposed_ = position;
    const auto cells = sides(index);
    for (int i = 0; i < length(cells); ++i)
        2 * i < length(cells) ? supposed_->prove_mine(cells[i]) : supposed_->prove_safe(cells[i]);
    for (int witness : witnesses(index)) supposed_->prove_mine(witness);
    const Frontier& frontier = counter.frontier();
    for (int clue = 0; clue < frontier.clues(); ++clue)
        if (supposed_->is_broken(frontier.cell_of(clue))) return 0;
    if (!supposed_counter_.count(*supposed_, budget)) return 0;
    return 2 * std::exp2(supposed_counter_.shares().log2_layouts - counter.shares().log2_layouts);
}

}  // namespace mswp
