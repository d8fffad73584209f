#include "play/guesser.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "play/playout.hpp"

namespace mswp {
namespace {

// About a quarter of the time of `best`, and it ranks first guesses much as `best` would.
constexpr Effort quick_effort{{100, 40'000}, {}, {2, 0.015}, {}, 400'000};
constexpr Cut starters{8, 0.08};
constexpr int layouts_in_round = 8;

// The rest are chances to win. The networks' order is a prior, which is off by about `doubt`.
constexpr double doubt = 0.03, least_handicap = 0.003;
// A cell races on while a lead of `worthwhile` lies within so many standard deviations.
constexpr double worthwhile = 0.012, deviations = 1.5;
// Added to a sum of squares, since a few play-outs may all miss a rare turn.
constexpr double surprise = 0.05;

// Earlier, play-outs are dearer, and the cells differ by less than their noise.
bool is_late(const Position& position, const Counter& counter) {
    return 2 * position.unknown_cells() <= position.graph().size() &&
           counter.shares().log2_layouts <= 50;
}

struct Runner {
    int cell;
    double score;  // the logarithm of its chance against the favourite's, as the networks have it
    std::vector<double> results{};
};

struct Lead {
    double mean, deviation;
};

// The networks' opinion and the play-outs', each weighed by its precision.
Lead lead_of(const Runner& runner, const Runner& leader) {
    const double layouts = length(leader.results);
    double chance = 0, sum = 0, squares = surprise;
    for (int index = 0; index < length(leader.results); ++index) {
        const double lead = runner.results[index] - leader.results[index];
        chance += leader.results[index] / layouts;
        sum += lead;
        squares += lead * lead;
    }
    const double seen = sum / layouts, variance = (squares - sum * seen) / (layouts * layouts);
    const double expected = chance * (runner.score - leader.score);
    const double trust = doubt * doubt / (doubt * doubt + variance);
    return {expected + trust * (seen - expected), std::sqrt(trust * variance)};
}

// The favourite comes first.
std::vector<Runner> line_up(const std::vector<Candidate>& candidates, const Weights& weights) {
    std::vector<Runner> runners{{candidates.front().cell, 0}};
    const double favourite = weights.rank(candidates.front().features);
    for (int index = 1; index < std::min(length(candidates), starters.most); ++index) {
        const double score = weights.rank(candidates[index].features) - favourite;
        if (score >= -starters.margin)
            runners.push_back({candidates[index].cell, std::min(score, -least_handicap)});
    }
    return runners;
}

// Puts the leader first, and drops those that are unlikely to gain much on it.
void thin_out(std::vector<Runner>& runners) {
    const auto ahead = [&](const Runner& runner) { return lead_of(runner, runners.front()).mean; };
    const auto trails = [&](const Runner& a, const Runner& b) { return ahead(a) < ahead(b); };
    std::iter_swap(runners.begin(), std::max_element(runners.begin(), runners.end(), trails));
    const auto is_out = [&](const Runner& runner) {
        const auto [mean, deviation] = lead_of(runner, runners.front());
        return mean + deviations * deviation <= worthwhile;
    };
    runners.erase(std::remove_if(runners.begin() + 1, runners.end(), is_out), runners.end());
}

}  // namespace

Guesser::Guesser(const Graph& graph, const Effort& effort, StopCheck& stop_check,
                 const Weights& weights)
    : reach_(effort.race),
      weights_(weights),
      stop_check_(stop_check),
      adviser_(effort, stop_check, weights) {
    if (reach_.layouts > 0)
        playout_ = std::make_unique<Playout>(graph, quick_effort, weights, stop_check);
}

Guesser::~Guesser() = default;

Choice Guesser::choose(const Position& position, const Counter& counter) {
    Choice choice = adviser_.choose(position, counter);
    if (playout_ && choice.reason == Reason::lookahead && is_late(position, counter))
        choice.cell = race(position, counter);
    return choice;
}

int Guesser::race(const Position& position, const Counter& counter) {
    std::vector<Runner> runners = line_up(adviser_.candidates(), weights_);
    std::vector<char> mined;
    playout_->forget();  // what it remembers would change the work, and so where the race ends
    const std::int64_t most_work = stop_check_.work() + reach_.work;
    try {
        for (int layout = 0; layout < reach_.layouts && length(runners) > 1;) {
            SplitMix rng(position.hash(), layout);
            counter.draw(position, rng, mined);
            playout_->set_seed(rng.next());
            for (Runner& runner : runners) {
                if (stop_check_.work() > most_work) return runners.front().cell;
                runner.results.push_back(
                    playout_->after_guess(position, counter, mined, runner.cell).chance);
            }
            if (++layout % layouts_in_round == 0) thin_out(runners);
        }
    } catch (const OverBudget&) {
        // The leader so far stands.
    }
    return runners.front().cell;
}

}  // namespace mswp
