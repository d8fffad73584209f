#include "count/order.hpp"

#include <algorithm>
#include <limits>

#include "board/hash.hpp"

namespace mswp {
namespace {

// Up to this many boxes, any order is swept sooner than a better one is found.
constexpr int small_component = 20;
constexpr int most_attempts = 200;
// A component of up to this many boxes has few good orders, and the first attempts find one.
constexpr int medium_component = 64, attempts_if_medium = 12;
// Another attempt is worth its time while the sweep has this many states a box for each so far.
constexpr double states_per_attempt = 60;

}  // namespace

void Order::build(const Frontier& frontier, Budget& budget) {
    frontier_ = &frontier;
    components_.clear();
    box_walk_.assign(frontier.boxes(), 0);
    clue_walk_.assign(frontier.clues(), 0);
    unplaced_.resize(frontier.clues());
    overlap_.assign(frontier.clues(), 0);
    walk_ = 0;
    for (int clue = 0; clue < frontier.clues(); ++clue) {
        if (clue_walk_[clue] > 0) continue;
        walk(clue);
        // A walk ends at a far end of the component, which is the place to start from.
        if (length(clues_) > 3) walk(clues_.back());
        if (length(boxes_) > small_component) improve(budget);
        for (int box : boxes_) components_.add(box);
        components_.end_list();
    }
}

void Order::start_walk(int start) {
    clue_walk_[start] = ++walk_;
    unplaced_[start] = frontier_->room(start);
    clues_.assign(1, start);
    boxes_.clear();
}

void Order::place_boxes_of(int clue) {
    for (int box : frontier_->boxes_of(clue)) {
        if (box_walk_[box] == walk_) continue;
        box_walk_[box] = walk_;
        boxes_.push_back(box);
        for (int other : frontier_->clues_of(box)) {
            if (clue_walk_[other] != walk_) {
                clue_walk_[other] = walk_;
                unplaced_[other] = frontier_->room(other);
                clues_.push_back(other);
            }
            unplaced_[other] -= frontier_->size_of(box);
        }
    }
}

// Breadth first.
void Order::walk(int start) {
    start_walk(start);
    for (int next = 0; next < length(clues_); ++next) place_boxes_of(clues_[next]);
}

// How many more clues would be open after placing the rest of this clue's boxes.
int Order::growth_from_closing(int clue) {
    touched_.clear();
    for (int box : frontier_->boxes_of(clue)) {
        if (box_walk_[box] == walk_) continue;
        for (int other : frontier_->clues_of(box)) {
            if (overlap_[other] == 0) touched_.push_back(other);
            overlap_[other] += frontier_->size_of(box);
        }
    }
    int growth = 0;
    for (int other : touched_) {
        const bool open = clue_walk_[other] == walk_;
        growth += !open - (overlap_[other] == (open ? unplaced_[other] : frontier_->room(other)));
        overlap_[other] = 0;
    }
    return growth;
}

// Always closes the clue that opens the fewest others. `patience` favours the clues that have
// been open longest; below zero it favours the newest, which suits a tree.
void Order::walk_greedily(int start, double patience, Budget& budget) {
    start_walk(start);
    open_.assign(1, start);
    while (!open_.empty()) {
        budget.spend(length(open_) / 8);
        int chosen = none;
        double lowest = std::numeric_limits<double>::infinity();
        for (int index = 0; index < length(open_); ++index) {
            const double cost = growth_from_closing(open_[index]) + patience * index;
            budget.tick(length(touched_));
            if (cost < lowest) lowest = cost, chosen = open_[index];
        }
        const int reached = length(clues_);
        place_boxes_of(chosen);
        open_.insert(open_.end(), clues_.begin() + reached, clues_.end());
        std::erase_if(open_, [&](int clue) { return unplaced_[clue] == 0; });
    }
}

// An upper bound on the states of a sweep: it takes the open clues' needs to be independent.
double Order::estimate_states() {
    const auto possible_needs = [&](int clue) {
        const int need = frontier_->need(clue), placed = frontier_->room(clue) - unplaced_[clue];
        return std::min(need, unplaced_[clue]) - std::max(0, need - placed) + 1.0;
    };
    for (int clue : clues_) unplaced_[clue] = frontier_->room(clue);
    double states = 1, sum = 0;
    for (int box : boxes_) {
        double before = 1, after = 1;
        for (int clue : frontier_->clues_of(box)) {
            before *= possible_needs(clue);
            unplaced_[clue] -= frontier_->size_of(box);
            after *= possible_needs(clue);
        }
        sum += states *= after / before;
    }
    return sum;
}

void Order::improve(Budget& budget) {
    constexpr double patiences[] = {0.001, -0.001, 0.1, 0.3};
    double fewest = estimate_states();
    best_ = boxes_;
    const int attempts = length(boxes_) > medium_component ? most_attempts : attempts_if_medium;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        if (!(fewest > states_per_attempt * (attempt + 0.5) * length(boxes_))) break;
        const int start = attempt == 0  ? clues_.front()
                          : attempt % 3 ? clues_.back()
                                        : clues_[hash64(attempt) % clues_.size()];
        walk_greedily(start, patiences[attempt % 4], budget);
        if (const double states = estimate_states(); states < fewest) {
            fewest = states;
            best_ = boxes_;
        }
    }
    boxes_ = best_;
}

}  // namespace mswp
