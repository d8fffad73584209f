#include "guess/lookahead.hpp"

#include <algorithm>
#include <cmath>

namespace mswp {
namespace {

// The rarest numbers are not counted, up to this share of the outcomes.
constexpr double negligible = 0.01;

}  // namespace

void Lookahead::set_position(const Position& position, const Counter& counter) {
    position_ = &position;
    counter_ = &counter;
    fifty_fifties_.find_pairs(position, counter.frontier());
    before_ = add_up(counter);
}

void Lookahead::describe(Candidate& candidate, Budget& budget) {
    using namespace feature;
    const int cell = candidate.cell, around = position_->unknown_around(cell);
    double mean = 0;
    for (int other : position_->graph()[cell])
        if (position_->is_unknown(other)) mean += counter_->share(other).chance;
    const int likeliest = std::min(around, static_cast<int>(mean + 0.4));

    budget.spend(position_->graph().size() / 64);
    after_ = *position_;
    after_->show(cell, likeliest - position_->need(cell));
    Features& f = candidate.features;
    double covered = 0, next_safety = 0;
    const auto visit = [&](int need, bool fits) {
        if (!fits) return 0.0;
        const double bits = after_counter_.shares().log2_layouts - counter_->shares().log2_layouts;
        const double weight = std::clamp(std::exp2(bits) / candidate.safety, 1e-30, 1.0);
        covered += weight;
        outcomes_.push_back({need - position_->need(cell), weight, {}});
        next_safety += weight * describe_outcome(cell, outcomes_.back().features);
        f[entropy] -= weight * std::log(weight);
        f[likeliest_number] = std::max<float>(f[likeliest_number], weight);
        return weight;
    };
    outcomes_.clear();
    const bool fits = after_counter_.count(*after_, budget, cell);
    fifty_fifties_.find_pairs(*after_, after_counter_.frontier());
    // Works outwards from the likeliest number, on the side where the last was likelier.
    double low_weight = visit(likeliest, fits), high_weight = low_weight;
    for (int low = likeliest, high = likeliest;
         covered < 1 - negligible && (low > 0 || high < around);) {
        if (low > 0 && (high == around || low_weight >= high_weight)) {
            --low;
            low_weight = visit(low, after_counter_.recount(low, budget));
        } else {
            ++high;
            high_weight = visit(high, after_counter_.recount(high, budget));
        }
    }

    covered = std::max(covered, 1e-30);
    candidate.numbers.reserve(outcomes_.size());
    for (const Outcome& outcome : outcomes_) {
        const bool goes_on = outcome.features[one_live] > 0;
        candidate.numbers.push_back({outcome.number, outcome.weight, goes_on});
        const auto share = static_cast<float>(outcome.weight / covered);
        for (int index = one_safe; index < rank_count; ++index)
            f[index] += share * outcome.features[index];
    }
    f[entropy] = std::min(f[entropy], 2.f);
    f[is_dead] = f[likeliest_number] > 0.9999;
    candidate.next_safety = next_safety / covered;
}

Lookahead::Totals Lookahead::add_up(const Counter& counter) const {
    Totals totals;
    const Frontier& frontier = counter.frontier();
    const double free = counter.shares().free.chance;
    totals.variance = frontier.free_cells() * free * (1 - free);
    for (int box = 0; box < frontier.boxes(); ++box) {
        const double chance = counter.shares().boxes[box].chance, spread = chance * (1 - chance);
        totals.variance += frontier.size_of(box) * spread;
        totals.even_cells += frontier.size_of(box) * std::max(0.0, 25 * spread - 5.25);
    }
    for (int index = 0; index < fifty_fifties_.size(); ++index) {
        const double chance = fifty_fifties_.rough_chance(index, counter);
        totals.fifty_fifties += chance;
        totals.certain_fifty_fifties += chance * chance;
    }
    return totals;
}

Lookahead::Sight Lookahead::sight_from(int cell) const {
    Sight sight;
    double all_safe = 1, all_mines = 1;
    for (int other : after_->graph()[cell]) {
        if (!after_->is_unknown(other)) continue;
        const Share& share = after_counter_.share(other);
        if (share.can_be_mine != share.can_be_safe) continue;
        ++sight.cells;
        sight.free_cells += after_counter_.frontier().box_of(other) == none;
        all_safe *= 1 - share.chance;
        all_mines *= share.chance;
    }
    sight.decisive = sight.cells == 0 ? 0 : all_safe + all_mines;
    return sight;
}

// Returns the safety of the safest move in the position just counted.
double Lookahead::describe_outcome(int cell, Features& f) {
    using namespace feature;
    const Frontier& frontier = after_counter_.frontier();
    const Shares& shares = after_counter_.shares();
    const int free = frontier.free_cells();
    const double lowest = after_counter_.lowest_chance();

    int safe = 0, live = 0, mines = 0, in_sight = 0, free_in_sight = 0;
    double stalls = 1, frontier_risk = 0.5, promise = 0, best_promise = 0;
    std::array<double, 3> risks{0.5, 0.5, 0.5};  // the lowest, of cells that may tell something
    const auto offer = [&](double risk) {
        for (double& kept : risks)
            if (risk < kept) std::swap(risk, kept);
    };
    for (int box = 0; box < frontier.boxes(); ++box) {
        const Share& share = shares.boxes[box];
        if (!share.can_be_safe) {
            mines += frontier.size_of(box);
        } else if (!share.can_be_mine) {
            for (int other : frontier.cells_of(box)) {
                const Sight sight = sight_from(other);
                ++safe;
                live += sight.cells > 0;
                in_sight += sight.cells;
                free_in_sight += sight.free_cells;
                stalls *= sight.cells == 0 ? 1 : 0.8 * (1 - sight.decisive);
            }
        } else {
            const bool near_best = lowest > 0 && share.chance < lowest + 0.05;
            bool tells = false;
            for (int other : frontier.cells_of(box)) {
                tells |= after_->unknown_around(other) > 0;
                if (!near_best) continue;
                const double decisive = sight_from(other).decisive;
                promise = std::max(promise, decisive * (1 - 20 * (share.chance - lowest)));
                if (share.chance <= lowest + 1e-9) best_promise = std::max(best_promise, decisive);
            }
            if (!tells) continue;
            offer(share.chance);
            frontier_risk = std::min(frontier_risk, share.chance);
        }
    }
    if (free > 0 && !shares.free.can_be_mine) {
        safe += free, live += free, in_sight += free, stalls = 0;
    } else if (free > 0) {
        if (!shares.free.can_be_safe) mines += free;
        for (int copy = 0; copy < std::min(free, 2); ++copy) offer(shares.free.chance);
    }
    double local_risk = 0.5;
    for (int other : after_->graph()[cell])
        if (after_->is_unknown(other))
            local_risk = std::min(local_risk, after_counter_.share(other).chance);

    const auto add = [&](int index, double value) { f[index] = static_cast<float>(value); };
    const auto change = [](double amount, double most) { return std::clamp(amount, -most, most); };
    const Totals after = add_up(after_counter_);
    const double evens = change(after.even_cells - before_.even_cells, 8) / 8;
    if (safe == 0) {
        add(stuck_risk, risks[0]);
        add(stuck_second_risk, risks[1]);
        add(stuck_third_risk, risks[2]);
        add(stuck_risk_squared, risks[0] * risks[0]);
        add(stuck_frontier_risk, frontier_risk);
        add(stuck_promise, promise);
        add(stuck_best_promise, best_promise);
        add(stuck_local_risk, local_risk);
        add(stuck_even_cells_change, evens);
    } else {
        add(one_safe, 1);
        add(two_safe, safe >= 2);
        add(three_safe, safe >= 3);
        add(five_safe, safe >= 5);
        add(safe_cells, squash(safe, 4));
        add(one_live, live >= 1);
        add(two_live, live >= 2);
        add(three_live, live >= 3);
        add(stall, stalls);
        add(cells_in_sight, squash(in_sight, 8));
        add(free_cells_in_sight, squash(free_in_sight, 4));
        add(idle_risk, live == 0 ? risks[0] : 0);
        add(stall_risk, stalls * risks[0]);
    }
    add(one_mine, mines >= 1);
    add(mines_found, squash(mines, 3));
    add(any_risk, risks[0]);
    add(variance_change, change(after.variance - before_.variance, 4) / 4);
    if (free > 0)
        add(density_change,
            change((shares.free.chance - counter_->shares().free.chance) * free, 3));
    add(fifty_fifty_change, change(after.fifty_fifties - before_.fifty_fifties, 2));
    add(certain_fifty_fifty_change,
        change(after.certain_fifty_fifties - before_.certain_fifty_fifties, 2));
    add(even_cells_change, evens);
    add(component_change, change(length(after_counter_.layered().components()) -
                                     length(counter_->layered().components()),
                                 2));
    return 1 - lowest;
}

}  // namespace mswp
