#include "count/counter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace mswp {
namespace {

constexpr double tie = 1e-12;
// Doubles reach 2 ** 1023 and 2 ** -1022; the rest is room for factors such as a box's size.
constexpr double safe_exponent = 960;

bool is_forced(const Share& share) { return share.can_be_mine != share.can_be_safe; }

}  // namespace

bool Counter::count(const Position& position, Budget& budget, int varying_cell) {
    return count(position, {position.mines_left()}, varying_cell, budget);
}

bool Counter::count_without_total(const Position& position, double density, Budget& budget) {
    return count(position, {std::nullopt, density}, none, budget);
}

bool Counter::count(const Position& position, const Prior& prior, int varying_cell,
                    Budget& budget) {
    frontier_.build(position);
    budget.tick(length(frontier_.cells()) + position.graph().size() / 16);
    order_.build(frontier_, budget);
    prior_ = prior;
    varying_clue_ = varying_cell == none ? none : frontier_.clue_in(varying_cell);
    is_swept_ = false;
    return layered_.build(frontier_, order_.components(), varying_clue_, budget) &&
           sweep(0, budget);
}

bool Counter::recount(int need, Budget& budget) {
    frontier_.set_need(varying_clue_, need);
    return layered_.rebuild(budget) && sweep(layered_.first_varying_layer(), budget);
}

void Counter::recount_with(std::span<const double> held, Budget& budget) {
    prior_.held = held;
    sweep(0, budget);
}

bool Counter::sweep(int first_new_layer, Budget& budget) {
    const bool used_doubles = std::exchange(uses_doubles_, fits_doubles(prior_));
    if (!std::exchange(is_swept_, true) || used_doubles != uses_doubles_) first_new_layer = 0;
    const auto with = [&](auto& paths) {
        return paths.count(frontier_, layered_, first_new_layer, prior_, budget, shares_);
    };
    return uses_doubles_ ? with(double_paths_) : with(big_paths_);
}

// True only if no weight can overflow or underflow.
bool Counter::fits_doubles(const Prior& prior) const {
    const int cells = length(frontier_.cells()), free = frontier_.free_cells();
    if (prior.mines && cells + free < safe_exponent) return true;
    int spread = 0;
    for (const auto& component : layered_.components())
        spread += layered_.nodes()[component.sink].width() - 1;
    const double factor_per_mine = prior.mines ? free + 1 : prior.density / (1 - prior.density);
    return cells + (spread + 1) * std::abs(std::log2(factor_per_mine)) < safe_exponent;
}

bool Counter::prove_forced(Position& position) const {
    const int before = position.unknown_cells();
    const auto prove = [&](int cell) {
        share(cell).can_be_mine ? position.prove_mine(cell) : position.prove_safe(cell);
    };
    for (int box = 0; box < frontier_.boxes(); ++box)
        if (is_forced(shares_.boxes[box]))
            for (int cell : frontier_.cells_of(box)) prove(cell);
    if (is_forced(shares_.free))
        for (int cell = 0; cell < position.graph().size(); ++cell)
            if (position.is_unknown(cell) && frontier_.box_of(cell) == none) prove(cell);
    return position.unknown_cells() < before;
}

void Counter::draw(const Position& position, SplitMix& rng, std::vector<char>& mined) const {
    std::vector<int> mines_by_box, cells;
    uses_doubles_ ? double_paths_.draw(rng, mines_by_box) : big_paths_.draw(rng, mines_by_box);
    mined.resize(position.graph().size());
    for (int cell = 0; cell < length(mined); ++cell) {
        mined[cell] = position.state(cell) == State::mine;
        if (position.is_unknown(cell) && frontier_.box_of(cell) == none) cells.push_back(cell);
    }
    const auto scatter = [&](int mines) {
        for (int top = 0; top < mines; ++top) {
            std::swap(cells[top], cells[top + rng.below(cells.size() - top)]);
            mined[cells[top]] = true;
        }
    };
    scatter(position.mines_left() - std::reduce(mines_by_box.begin(), mines_by_box.end()));
    for (int box = 0; box < frontier_.boxes(); ++box) {
        cells.assign(frontier_.cells_of(box).begin(), frontier_.cells_of(box).end());
        scatter(mines_by_box[box]);
    }
}

double Counter::lowest_chance() const {
    double lowest = frontier_.free_cells() > 0 ? shares_.free.chance : 1;
    for (const Share& box : shares_.boxes) lowest = std::min(lowest, box.chance);
    return lowest;
}

int Counter::safest_cell(const Position& position) const {
    const double lowest = lowest_chance();
    for (int cell = 0; cell < position.graph().size(); ++cell)
        if (position.is_unknown(cell) && share(cell).chance <= lowest + tie) return cell;
    return none;
}

}  // namespace mswp
