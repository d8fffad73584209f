#include "board/position.hpp"

#include <algorithm>
#include <stdexcept>

#include "board/hash.hpp"

namespace mswp {
namespace {

// Larger clues seldom decide anything in pairs, and comparing them takes quadratic time.
constexpr int largest_clue_to_compare = 8;

}  // namespace

Position::Position(const Graph& graph, int total)
    : graph_(&graph),
      cells_(graph.size()),
      clue_bits_((graph.size() + 63) / 64),
      unknown_cells_(graph.size()),
      mines_left_(total),
      hash_(hash64(~static_cast<std::uint64_t>(total))) {
    for (int cell = 0; cell < graph.size(); ++cell) cells_[cell].unknown = graph.degree(cell);
}

Position::Position(const Graph& graph, int total, std::span<const int> shown)
    : Position(graph, total) {
    if (length(shown) != graph.size())
        throw std::invalid_argument("shown must have one entry for each cell");
    for (int cell = 0; cell < graph.size(); ++cell) {
        if (shown[cell] < none) throw std::invalid_argument("a cell shows a number, or -1");
        if (shown[cell] == none) continue;
        --unknown_cells_;
        for (int other : graph[cell]) --cells_[other].unknown;
    }
    for (int cell = 0; cell < graph.size(); ++cell)
        if (shown[cell] != none) add_clue(cell, shown[cell]);
}

bool Position::breaks_a_clue() const {
    return std::any_of(cells_.begin(), cells_.end(), [](const Cell& cell) {
        return (cell.state == State::shown) & ((cell.need < 0) | (cell.need > cell.unknown));
    });
}

template <State proved>
void Position::settle(int cell) {
    constexpr bool mine = proved == State::mine;
    cells_[cell].state = proved;
    --unknown_cells_;
    mines_left_ -= mine;
    for (int other : (*graph_)[cell]) {
        Cell& near = cells_[other];
        --near.unknown;
        near.need -= mine;
        near.changed = true;
        // One branch that is rarely taken, in place of three that cannot be predicted.
        if ((near.state == State::shown) & (near.unknown > 0) &
            (near.need == (mine ? 0 : near.unknown)))
            decisive_clues_.push_back(other);
    }
}

void Position::add_clue(int cell, int number) {
    Cell& clue = cells_[cell];
    clue.state = State::shown;
    clue.need += number;
    clue.changed = true;
    hash_ += hash64(static_cast<std::uint64_t>(cell) << 32 | static_cast<unsigned>(number));
    clue_bits_[cell / 64] |= std::uint64_t{clue.unknown > 0} << cell % 64;
    if ((clue.unknown > 0) & ((clue.need == 0) | (clue.need == clue.unknown)))
        decisive_clues_.push_back(cell);
}

void Position::show(int cell, int number) {
    if (state(cell) == State::shown) return;
    if (is_unknown(cell)) settle<State::safe>(cell);
    add_clue(cell, number);
}

void Position::prove_mine(int cell) { settle<State::mine>(cell); }

void Position::prove_safe(int cell) {
    settle<State::safe>(cell);
    safe_cells_.push_back(cell);
}

int Position::take_safe_cell() {
    if (safe_cells_.empty()) return none;
    const int cell = safe_cells_.back();
    safe_cells_.pop_back();
    return cell;
}

void Position::apply_single_clues() {
    while (!decisive_clues_.empty()) {
        const int clue = decisive_clues_.back();
        decisive_clues_.pop_back();
        const bool mines = need(clue) > 0;
        for (const int* cell = (*graph_)[clue].data(); unknown_around(clue) > 0; ++cell)
            if (is_unknown(*cell)) mines ? prove_mine(*cell) : prove_safe(*cell);
    }
}

bool Position::apply_clue_pairs(StopCheck& stop_check) {
    const int before = unknown_cells_;
    for_each_clue([&](int clue) {
        if (!cells_[clue].changed || unknown_around(clue) > largest_clue_to_compare) return;
        cells_[clue].changed = false;
        compare_with_overlapping(clue);
        stop_check.tick(length(overlapping_));
        apply_single_clues();
    });
    return unknown_cells_ < before;
}

void Position::compare_with_overlapping(int clue) {
    overlapping_.clear();
    for (int cell : (*graph_)[clue]) {
        if (!is_unknown(cell)) continue;
        for (int other : (*graph_)[cell])
            if (state(other) == State::shown && cells_[other].shared++ == 0)
                overlapping_.push_back(other);
    }
    int heavy = none, light = none;
    for (int other : overlapping_) {
        const int shared = cells_[other].shared;
        cells_[other].shared = 0;
        const int only_here = unknown_around(clue) - shared;
        const int only_there = unknown_around(other) - shared;
        if (only_here + only_there == 0) continue;
        if (need(clue) - need(other) == only_here) heavy = clue, light = other;
        if (need(other) - need(clue) == only_there) heavy = other, light = clue;
    }
    if (heavy != none) settle_difference(heavy, light);
}

// `heavy` needs so many more mines than `light` that its own cells are all mines, and
// those of `light` all safe.
void Position::settle_difference(int heavy, int light) {
    const auto around_heavy = (*graph_)[heavy], around_light = (*graph_)[light];
    for (int cell : around_heavy)
        if (is_unknown(cell) && !std::binary_search(around_light.begin(), around_light.end(), cell))
            prove_mine(cell);
    for (int cell : around_light)
        if (is_unknown(cell) && !std::binary_search(around_heavy.begin(), around_heavy.end(), cell))
            prove_safe(cell);
}

}  // namespace mswp
