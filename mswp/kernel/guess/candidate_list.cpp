#include "guess/candidate_list.hpp"

#include <algorithm>
#include <cmath>

#include "board/hash.hpp"

namespace mswp {
namespace {

constexpr double least_share_of_best_safety = 0.8;
constexpr double least_chance_to_count = 0.02;
constexpr int most_to_count = 12, most_kinds = 64;
constexpr int far = 100;

}  // namespace

bool CandidateList::list(const Position& position, const Counter& counter, const Regions& regions,
                  Budget& budget, std::vector<Candidate>& candidates) {
    position_ = &position;
    counter_ = &counter;
    regions_ = &regions;
    weigh_fifty_fifties(budget);
    measure_distances();

    const double best_safety = 1 - counter.lowest_chance();
    const Features common = describe_position(best_safety);
    const auto add = [&](int cell) {
        const double safety = 1 - counter.share(cell).chance;
        budget.tick(position.graph().degree(cell) + 16);
        candidates.push_back({cell, safety, 0, 0, common});
        Features& features = candidates.back().features;
        features[feature::safety_gap] =
            static_cast<float>(std::log(std::max(safety, 1e-9) / best_safety));
        describe_cell(cell, features);
    };
    candidates.clear();
    for (int cell : unavoidable_) add(cell);
    if (!candidates.empty()) return true;

    kinds_.clear();
    for (int cell : nearest_first_) {
        const Stake stake = stakes_[cell];
        const double safety = 1 - counter.share(cell).chance;
        const double worth = safety * (1 + (stake.side + stake.witness) / 2);
        if (worth >= least_share_of_best_safety * best_safety && !has_stand_in(cell)) add(cell);
    }
    return false;
}

void CandidateList::weigh_fifty_fifties(Budget& budget) {
    fifty_fifties_.find_pairs(*position_, counter_->frontier());
    fifty_fifties_.find_others(*position_, counter_->frontier());
    stakes_.assign(position_->graph().size(), {});
    unavoidable_.clear();
    load_ = 0;
    for (int index = 0, counted = 0; index < fifty_fifties_.size(); ++index) {
        const auto sides = fifty_fifties_.sides(index);
        double chance = fifty_fifties_.rough_chance(index, *counter_);
        if (chance > least_chance_to_count && counted++ < most_to_count) {
            try {
                chance = fifty_fifties_.chance(index, *position_, *counter_, budget);
            } catch (const OverBudget&) {
                break;
            }
            // If the cell holds a mine only in a 50/50, waiting cannot lower its risk.
            if (unavoidable_.empty() && chance / 2 > 0.9999 * counter_->share(sides[0]).chance)
                unavoidable_ = {sides.front(), sides.back()};
        }
        load_ += chance;
        for (int cell : sides) stakes_[cell].side += static_cast<float>(chance);
        for (int cell : fifty_fifties_.witnesses(index))
            stakes_[cell].witness += static_cast<float>(chance);
    }
}

// In steps from the frontier.
void CandidateList::measure_distances() {
    const Graph& graph = position_->graph();
    distances_.assign(graph.size(), none);
    nearest_first_ = counter_->frontier().cells();
    for (int cell : nearest_first_) distances_[cell] = 0;
    for (int next = 0; next < length(nearest_first_); ++next) {
        const int cell = nearest_first_[next];
        for (int other : graph[cell])
            if (distances_[other] == none && position_->is_unknown(other)) {
                distances_[other] = distances_[cell] + 1;
                nearest_first_.push_back(other);
            }
    }
    largest_degree_ = 1;
    for (int cell = 0; cell < graph.size(); ++cell) {
        largest_degree_ = std::max(largest_degree_, graph.degree(cell));
        if (distances_[cell] != none || !position_->is_unknown(cell)) continue;
        distances_[cell] = far;
        nearest_first_.push_back(cell);
    }
}

// Of the cells away from the frontier that look alike, the nearest stands in for all.
bool CandidateList::has_stand_in(int cell) {
    if (distances_[cell] < 2) return false;
    const int around = position_->unknown_around(cell);
    std::uint64_t kind = hash64(around) + regions_->of(cell).cells;
    if (around < largest_degree_) {
        int second_ring = 0;
        for (int other : position_->graph()[cell])
            second_ring += position_->is_unknown(other) * position_->unknown_around(other);
        kind = hash64(kind) + second_ring;
        if (2 * around < largest_degree_) kind = hash64(kind) + distances_[cell];
    }
    if (std::find(kinds_.begin(), kinds_.end(), kind) != kinds_.end()) return true;
    if (length(kinds_) < most_kinds) kinds_.push_back(kind);
    return false;
}

Features CandidateList::describe_position(double best_safety) const {
    using namespace feature;
    const Frontier& frontier = counter_->frontier();
    const float unknown = position_->unknown_cells(), cells = position_->graph().size();
    const double bits = std::max(0.0, counter_->shares().log2_layouts);
    Features f{};
    f[unknown_cells] = squash(unknown, 60);
    f[unknown_share] = unknown / cells;
    f[few_shown] = 1 - squash(cells - unknown, 4);
    f[density] = position_->mines_left() / unknown;
    f[free_density] = frontier.free_cells() > 0 ? counter_->shares().free.chance : f[density];
    f[free_share] = frontier.free_cells() / unknown;
    f[some_layouts] = squash(bits, 15);
    f[many_layouts] = squash(bits, 150);
    f[frontier_cells] = squash(length(frontier.cells()), 25);
    f[feature::best_safety] = best_safety;
    f[fifty_fifty_load] = squash(load_, 0.5);
    f[largest_degree] = squash(std::clamp(largest_degree_, 4, 12), 8);
    return f;
}

void CandidateList::describe_cell(int cell, Features& f) {
    using namespace feature;
    const Frontier& frontier = counter_->frontier();
    const int around = position_->unknown_around(cell);
    int free = 0, ring = 0, tightest = largest_degree_;
    double all_safe = 1, variance = 0, stake_around = 0;
    boxes_.clear();
    for (int other : position_->graph()[cell]) {
        if (!position_->is_unknown(other)) continue;
        const int box = frontier.box_of(other);
        const double chance = counter_->share(other).chance;
        free += box == none;
        if (box != none && length(boxes_) < 8 &&
            std::find(boxes_.begin(), boxes_.end(), box) == boxes_.end())
            boxes_.push_back(box);
        all_safe *= 1 - chance;
        variance += chance * (1 - chance);
        ring += position_->unknown_around(other);
        tightest = std::min(tightest, position_->unknown_around(other));
        stake_around += stakes_[other].side;
    }
    f[neighbours] = squash(around, 8);
    f[few_neighbours] = around == 0 ? 0 : 1.f / around;
    f[free_neighbours] = squash(free, 4);
    f[frontier_neighbours] = squash(around - free, 4);
    f[neighbouring_boxes] = squash(length(boxes_), 3);
    f[lowest_number_chance] = around == 0 ? 0 : all_safe;
    f[neighbour_variance] = squash(variance, 1);
    f[degree_share] = static_cast<float>(position_->graph().degree(cell)) / largest_degree_;
    f[second_ring] = static_cast<float>(ring) / std::max(around, 1) / largest_degree_;
    f[tightest_neighbour] = static_cast<float>(tightest) / largest_degree_;
    f[nearness] = 1.f / (1 + distances_[cell]);
    f[distance] = squash(distances_[cell], 15);

    const auto& region = regions_->of(cell);
    f[region_cells] = squash(region.cells, 15);
    f[region_share] = static_cast<float>(region.cells) / position_->unknown_cells();
    f[region_free_cells] = squash(region.free_cells, 3);
    f[region_spread] = squash(region.most - region.fewest, 2);

    const Stake stake = stakes_[cell];
    f[fifty_fifty_side] = std::min(stake.side, 1.f);
    f[fifty_fifty_witness] = std::min(stake.witness, 1.f);
    f[fifty_fifty_neighbour] = squash(stake_around, 1);
    f[unavoidable_risk] = std::min(1.0, stake.side / (2 * counter_->share(cell).chance + 1e-9));
    describe_clues(cell, f);
}

void CandidateList::describe_clues(int cell, Features& f) const {
    using namespace feature;
    const Frontier& frontier = counter_->frontier();
    const int box = frontier.box_of(cell);
    f[is_free] = box == none;
    if (box == none) return;
    f[box_size] = squash(frontier.size_of(box), 3);
    f[clues] = squash(length(frontier.clues_of(box)), 2);
    // A clue with few cells to spare comes close to proving mines once this one is safe.
    for (int clue : frontier.clues_of(box))
        f[tightest_clue] = std::max(f[tightest_clue],
                                    1.f / std::max(1, frontier.room(clue) - frontier.need(clue)));
    int fellows = 0;
    for (int other : position_->graph()[cell])
        fellows += position_->is_unknown(other) && frontier.box_of(other) == box;
    f[shared_with_clue] = (fellows + 1.f) / frontier.size_of(box);
}

}  // namespace mswp
