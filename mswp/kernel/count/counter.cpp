#include "count/counter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace mswp {
namespace {

constexpr double tie = 1e-12;

bool is_forced(const Share& share) { return share.can_be_mine != share.can_be_safe; }

}  // namespace

bool Counter::count(const Position& position, Budget& budget, int varying_cell) {
    return count(position, {position.mines_left()}, varying_cell, budget);
}

bool Counter::count_without_total(const Position& position, double density, Budget& budget) {
    return count(position, {std::nullopt, 0, density}, none, budget);
}

bool Counter::count(const Position& position, const Prior& prior, int varying_cell,
                    Budget& budget) {
    frontier_.build(position);
    budget.tick(length(frontier_.cells()) + position.graph().size() / 16);
    order_.build(frontier_, budget);
    prior_ = prior;
    prior_.free_cells = frontier_.free_cells();
    varying_clue_ = varying_cell == none ? none : frontier_.clue_in(varying_cell);
    is_swept_ = false;
    return layered_.build(frontier_, order_.components(), varying_clue_, budget) &&
           sweep(0, budget);
}

bool Counter::recount(int need, Budget& budget) {
    frontier_.set_need(varying_clue_, need);
    return layered_.rebuild(budget) && sweep(layered_.first_varying_layer(), budget);
}

bool Counter::sweep(int first_new_layer, Budget& budget) {
    if (!std::exchange(is_swept_, true)) first_new_layer = 0;
    return paths_.count(layered_, first_new_layer, prior_, budget, shares_);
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
    paths_.draw([&] { return rng.fraction(); }, mines_by_box);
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
