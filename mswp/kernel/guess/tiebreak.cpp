#include "guess/tiebreak.hpp"

#include <algorithm>

namespace mswp {
namespace {

constexpr double rarest_outcome = 0.015;
constexpr Cut next_guesses{3, 0.015};
// With more live safe cells than this, the game all but surely goes on.
constexpr int most_safe_cells = 4;

}  // namespace

void Tiebreak::describe(const Position& position, Candidate& candidate, Budget& budget) {
    using namespace feature;
    const float score = weights_.rank(candidate.features);
    // Outcomes too rare to follow are taken to be like the others with a live safe cell, or
    // without.
    struct Kind {
        double weight = 0, followed = 0;
        Features sums{};
    } kinds[2];
    for (const auto& outcome : candidate.numbers) {
        Kind& kind = kinds[outcome.goes_on];
        kind.weight += outcome.weight;
        if (outcome.weight < rarest_outcome) continue;
        kind.followed += outcome.weight;
        // Copying, splitting into regions and glancing all read every cell.
        budget.spend(position.graph().size());
        after_ = position;
        after_->show(candidate.cell, outcome.number);
        counter_.count(*after_, budget);
        if (counter_.prove_forced(*after_)) counter_.count(*after_, budget);
        if (after_->is_won()) continue;
        Features features{};
        if (!describe_safe_cells(features, budget)) {
            features = {};
            describe_next_guess(candidate.features, score, features, budget);
        }
        for (int index = rank_count; index < count; ++index)
            kind.sums[index] += static_cast<float>(outcome.weight) * features[index];
    }
    for (const Kind& kind : kinds) {
        if (kind.followed == 0) continue;
        const double share = kind.weight / (kinds[0].weight + kinds[1].weight) / kind.followed;
        for (int index = rank_count; index < count; ++index)
            candidate.features[index] += static_cast<float>(share) * kind.sums[index];
    }
}

void Tiebreak::describe_next_guess(const Features& root, float root_score, Features& f,
                                   Budget& budget) {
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
    f[next_stake] = is_forced ? 0 : g[fifty_fifty_side] + g[fifty_fifty_witness];
    f[next_is_free] = g[is_free];
    f[next_stuck_risk] = g[stuck_risk] + g[idle_risk];
    f[next_second_risk] = g[stuck_second_risk];
    f[next_stall_risk] = g[stall_risk];
    f[next_one_live] = g[one_live];
    f[next_two_live] = g[two_live];
    f[next_safe_cells] = g[safe_cells];
    f[next_variance_change] = g[variance_change];
    f[next_fifty_fifty_change] = g[fifty_fifty_change];
    f[next_best_risk] = 1 - g[best_safety];
    f[next_density_change] = g[density_change];
    f[next_cells_in_sight] = g[cells_in_sight];
    f[next_mines_found] = g[mines_found];
    f[next_entropy] = g[entropy];
    f[next_is_stuck] = 1;
    // Scores compare only within a position, so the next guess is scored as if it were made now.
    Features now = g;
    std::copy_n(root.begin(), safety_gap, now.begin());
    if (!is_forced) f[next_score] = std::clamp(weights_.rank(now) - root_score, -0.3f, 0.3f);
}

// Each safe cell is revealed on its own, and their effects are taken to be independent.
bool Tiebreak::describe_safe_cells(Features& f, Budget& budget) {
    using namespace feature;
    std::vector<int> live;
    for (int cell; (cell = after_->take_safe_cell()) != none;)
        if (after_->unknown_around(cell) > 0) live.push_back(cell);
    if (length(live) > most_safe_cells) {
        f[then_plenty] = 1;
        return true;
    }
    float stalls = 1, idles = 1, few = 1, risk = static_cast<float>(counter_.lowest_chance());
    float gained = 0;
    if (live.empty()) return false;
    bool tells = false;
    lookahead_.set_position(*after_, counter_);
    for (int cell : live) {
        Candidate safe{cell, 1};
        lookahead_.describe(safe, budget);
        const Features& g = safe.features;
        tells |= g[is_dead] == 0;
        f[then_mines_found] += g[mines_found] / 2;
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
    return tells;
}

}  // namespace mswp
