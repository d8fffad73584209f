#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "board/budget.hpp"
#include "board/graph.hpp"

namespace mswp {

// `safe` is proved safe but not yet revealed.
enum class State : std::uint8_t { unknown, mine, safe, shown };

// What a player sees and has proved so far, with the cheap rules that prove most of it.
// A clue is a revealed cell that still has unknown neighbours.
class Position {
public:
    // Nothing revealed.
    Position(const Graph& graph, int total);
    // `shown` holds each cell's number or `none`. The clues may contradict each other.
    Position(const Graph& graph, int total, std::span<const int> shown);

    const Graph& graph() const { return *graph_; }
    State state(int cell) const { return cells_[cell].state; }
    bool is_unknown(int cell) const { return state(cell) == State::unknown; }
    int unknown_around(int cell) const { return cells_[cell].unknown; }
    // The mines that a revealed cell has among its unknown neighbours.
    int need(int cell) const { return cells_[cell].need; }
    int unknown_cells() const { return unknown_cells_; }
    int mines_left() const { return mines_left_; }
    bool is_won() const { return mines_left_ == 0 || mines_left_ == unknown_cells_; }
    // Whether a revealed cell needs more mines than it has room for, or fewer than none.
    bool is_broken(int cell) const { return need(cell) < 0 || need(cell) > unknown_around(cell); }
    bool breaks_a_clue() const;
    // Depends on the numbers shown, and not on the order in which they came.
    std::uint64_t hash() const { return hash_; }

    void show(int cell, int number);
    void prove_mine(int cell);
    void prove_safe(int cell);

    bool has_safe_cell() const { return !safe_cells_.empty(); }
    // Hands out each cell that was proved safe once, then `none`.
    int take_safe_cell();

    // Applies "all are mines" and "all are safe" to single clues until nothing follows.
    void apply_single_clues();
    // Compares each clue that changed with those it overlaps. True if that proved anything.
    bool apply_clue_pairs(StopCheck& stop_check);

    // In ascending order.
    template <class Visit>
    void for_each_clue(Visit visit) const {
        for (int word = 0; word < length(clue_bits_); ++word)
            for (auto bits = clue_bits_[word]; bits; bits &= bits - 1) {
                const int cell = word * 64 + std::countr_zero(bits);
                if (cells_[cell].unknown > 0)
                    visit(cell);
                else
                    clue_bits_[word] &= ~(std::uint64_t{1} << cell % 64);
            }
    }

private:
    struct Cell {
        int unknown = 0;
        int need = 0;    // until the cell is revealed, minus the known mines around it
        int shared = 0;  // scratch for compare_with_overlapping
        State state = State::unknown;
        bool changed = false;
    };

    template <State proved>
    void settle(int cell);
    void add_clue(int cell, int number);
    void compare_with_overlapping(int clue);
    void settle_difference(int heavy, int light);

    const Graph* graph_;
    std::vector<Cell> cells_;
    mutable std::vector<std::uint64_t> clue_bits_;  // spent clues are dropped when next met
    std::vector<int> safe_cells_;
    std::vector<int> decisive_clues_;
    std::vector<int> overlapping_;
    int unknown_cells_;
    int mines_left_;
    std::uint64_t hash_;
};

}  // namespace mswp
