#include "generate/prover.hpp"

#include <stdexcept>

namespace mswp {
namespace {

constexpr std::int64_t work_per_total = 1 << 20, work_per_cell = 30;

// False if the free cells have room for whatever the frontier leaves, and need not be all alike.
bool total_may_matter(const Position& position, const Components::Summary& frontier) {
    const int free = position.unknown_cells() - frontier.cells;
    const int fewest = position.mines_left() - frontier.most;
    const int most = position.mines_left() - frontier.fewest;
    return fewest < 0 || most > free || (free > 0 && (most == 0 || fewest == free));
}

}  // namespace

Attempt Prover::play(std::span<const int> mines, int first, StopCheck& stop_check) {
    lay(mines, first);
    position_.prove_safe(first);
    while (true) {
        position_.apply_single_clues();
        if (position_.is_won()) return {};
        if (position_.has_safe_cell()) {
            for (int cell; (cell = position_.take_safe_cell()) != none;) {
                const int number = minefield_.reveal(cell);
                if (number == none) throw std::logic_error("a cell proved safe held a mine");
                position_.show(cell, number);
                stop_check.tick(graph_.degree(cell));
            }
        } else if (!position_.apply_clue_pairs(stop_check) && !prove_by_counting(stop_check)) {
            return stuck();
        }
    }
}

void Prover::lay(std::span<const int> mines, int first) {
    graph_.check_cell(first);
    laid_.assign(graph_.size(), false);
    laid_[first] = true;
    for (int mine : mines) {
        graph_.check_cell(mine);
        if (laid_[mine]) throw std::invalid_argument("the mines and the start must be distinct");
        laid_[mine] = true;
    }
    minefield_.lay(mines);
    if (blank_.mines_left() != length(mines)) blank_ = Position(graph_, length(mines));
    position_ = blank_;
}

bool Prover::prove_by_counting(StopCheck& stop_check) {
    const int before = position_.unknown_cells();
    const auto frontier = components_.prove_forced(position_, stop_check);
    too_wide_ = frontier.too_wide;
    if (position_.unknown_cells() < before) return true;
    if (too_wide_ || !total_may_matter(position_, frontier)) return false;
    Budget budget(work_per_total + work_per_cell * graph_.size(), stop_check);
    try {
        if (!counter_.count(position_, budget))
            throw std::logic_error("no layout fits the clues of a real game");
    } catch (const OverBudget&) {
        too_wide_ = true;
        return false;
    }
    return counter_.prove_forced(position_);
}

Attempt Prover::stuck() const {
    Attempt attempt{position_.unknown_cells(), too_wide_};
    attempt.unknown.resize(graph_.size());
    position_.for_each_clue([&](int clue) {
        for (int cell : graph_[clue]) attempt.unknown[cell] = 1;
    });
    for (int cell = 0; cell < graph_.size(); ++cell) {
        if (attempt.unknown[cell] && position_.is_unknown(cell)) attempt.frontier.push_back(cell);
        attempt.unknown[cell] = position_.is_unknown(cell);
    }
    return attempt;
}

}  // namespace mswp
