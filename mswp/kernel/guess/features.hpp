#pragma once

#include <array>
#include <vector>

namespace mswp {

// What the networks know about a guess. None of it needs a grid. Counts are squashed into [0, 1),
// so that a board unlike any in training still gives inputs in the range that was learned.
namespace feature {
enum : int {
    // The position.
    unknown_cells, unknown_share, few_shown, density, free_density, free_share, some_layouts,
    many_layouts, frontier_cells, best_safety, fifty_fifty_load, largest_degree,

    // The cell.
    safety_gap, is_free, neighbours, few_neighbours, free_neighbours, frontier_neighbours,
    neighbouring_boxes, lowest_number_chance, neighbour_variance, degree_share, second_ring,
    tightest_neighbour, nearness, distance, box_size, clues, tightest_clue, shared_with_clue,
    region_cells, region_share, region_free_cells, region_spread, fifty_fifty_side,
    fifty_fifty_witness, fifty_fifty_neighbour, unavoidable_risk,
    screening_count,

    // The numbers that it may show.
    entropy = screening_count, likeliest_number, is_dead,
    // The position after it, averaged over those numbers. A live cell has uncertain neighbours.
    one_safe, two_safe, three_safe, five_safe, safe_cells, one_live, two_live, three_live,
    stall, cells_in_sight, free_cells_in_sight, one_mine, mines_found, stuck_risk,
    stuck_second_risk, stuck_third_risk, stuck_risk_squared, stuck_frontier_risk, stuck_promise,
    stuck_best_promise, stuck_local_risk, idle_risk, stall_risk, any_risk, variance_change,
    density_change, fifty_fifty_change, certain_fifty_fifty_change, even_cells_change,
    component_change, stuck_even_cells_change,
    rank_count,

    // A move further, where no safe cell can tell anything: the guess that would come next.
    next_risk = rank_count, next_forced_risk, next_load, next_stake, next_is_free, next_stuck_risk,
    next_second_risk, next_stall_risk, next_one_live, next_two_live, next_safe_cells,
    next_variance_change, next_fifty_fifty_change, next_score, next_best_risk,
    next_density_change, next_cells_in_sight, next_mines_found, next_entropy, next_is_stuck,
    // And elsewhere: what comes of revealing the safe cells.
    then_stall, then_idle, then_few, then_stall_risk, then_idle_risk, then_few_risk,
    then_safe_cells, then_plenty, then_entropy, then_variance_change, then_fifty_fifty_change,
    then_mines_found,
    count,
};
}  // namespace feature

using Features = std::array<float, feature::count>;

// One half at `middle`.
inline float squash(double amount, double middle) {
    return static_cast<float>(amount / (amount + middle));
}

struct Number {
    int number;
    double weight;
    bool goes_on;  // it leaves a live safe cell
};

struct Candidate {
    int cell = 0;
    double safety = 0, score = 0;
    double next_safety = 0;  // if it is safe: of the safest move after it
    Features features{};
    std::vector<Number> numbers{};  // that it may show, once it was looked ahead from
};

}  // namespace mswp
