#include "guess/review.hpp"

#include <algorithm>

namespace mswp {
namespace {

constexpr double rarest_outcome = 0.015;
constexpr Cut next_guesses{2, 0.015};
// With more live safe cells than this, the game all but surely goes on.
constexpr int most_safe_cells = 4;

}  // namespace

void Review::describe(const Position& position, const Counter& counter, Candidate& candidate,
                      Budget& budget) {
    using namespace feature;
    Candidate again{candidate.cell, candidate.safety};
    first_.begin(position, counter);
    first_.describe(again, budget);

    Features sums{};
    double stuck = 1e-30, moving = 1e-30;
    for (const auto& outcome : first_.outcomes()) {
        if (outcome.weight < rarest_outcome) continue;
        // Copying, splitting into regions and glancing all read every cell.
        budget.spend(position.graph().size());
        after_ = position;
        after_->show(candidate.cell, outcome.number);
        counter_.count(*after_, budget);
        if (counter_.prove_forced(*after_)) counter_.count(*after_, budget);
        Features features{};
        const bool is_stuck = !after_->has_safe_cell();
        (is_stuck ? stuck : moving) += outcome.weight;
        if (after_->is_won()) continue;
        is_stuck ? describe_next_guess(features, budget) : describe_safe_cells(features, budget);
        for (int index = rank_count; index < count; ++index)
            sums[index] += static_cast<float>(outcome.weight) * features[index];
    }
    // The outcomes that were too rare to follow are taken to be like the others of their kind.
    const double progress = candidate.features[one_safe];
    for (int index = rank_count; index < count; ++index)
        candidate.features[index] = static_cast<float>(
            sums[index] * (index < then_stall ? (1 - progress) / stuck : progress / moving));
}

void Review::describe_next_guess(Features& f, Budget& budget) {
    using namespace feature;
    regions_.build(*after_, counter_);
    shortlist_.draw_up(*after_, counter_, regions_, next_guesses, budget);
    budget.spend(0);  // throws if the shortlist was cut short
    const Candidate& next = shortlist_.candidates().front();
    const Features& g = next.features;
    const auto risk = static_cast<float>(1 - next.safety);
    const bool is_forced = shortlist_.settles_fifty_fifty();
    f[next_risk] = is_forced ? 1 - g[best_safety] : risk;
    f[next_forced_risk] = is_forced ? risk : 0;
    f[next_load] = g[fifty_fifty_load];
    f[next_stake] = is_forced ? 0 : g[swap_side] + g[swap_witness];
    f[next_is_free] = g[is_free];
    f[next_stuck_risk] = g[stuck_risk] + g[idle_risk];
    f[next_second_risk] = g[stuck_second_risk];
    f[next_stall_risk] = g[stall_risk];
    f[next_one_live] = g[one_live];
    f[next_two_live] = g[two_live];
    f[next_safe_cells] = g[safe_cells];
    f[next_variance_change] = g[variance_change];
    f[next_fifty_fifty_change] = g[fifty_fifty_change];
}

// Each safe cell is revealed on its own, and their effects are taken to be independent.
void Review::describe_safe_cells(Features& f, Budget& budget) {
    using namespace feature;
    std::vector<int> live;
    for (int cell; (cell = after_->take_safe_cell()) != none;)
        if (after_->unknown_around(cell) > 0) live.push_back(cell);
    if (length(live) > most_safe_cells) {
        f[then_plenty] = 1;
        return;
    }
    float stalls = 1, idles = 1, few = 1, risk = static_cast<float>(counter_.lowest_chance());
    float gained = 0;
    second_.begin(*after_, counter_);
    for (int cell : live) {
        Candidate safe{cell, 1};
        second_.describe(safe, budget);
        const Features& g = safe.features;
        stalls *= 1 - g[one_safe];
        idles *= 1 - g[one_live];
        few *= 1 - g[one_live] + g[stall];
        if (g[one_safe] < 0.99f) risk = std::min(risk, g[stuck_risk] / (1 - g[one_safe]));
        gained += g[safe_cells];
        f[then_entropy] += g[entropy] / most_safe_cells;
        f[then_variance_change] += g[variance_change] / 2;
        f[then_fifty_fifty_change] += g[fifty_fifty_change] / 2;
    }
    f[then_stall] = stalls;
    f[then_idle] = idles;
    f[then_few] = few;
    f[then_stall_risk] = stalls * risk;
    f[then_idle_risk] = idles * risk;
    f[then_few_risk] = few * risk;
    f[then_safe_cells] = squash(gained, 0.5);
}

}  // namespace mswp
