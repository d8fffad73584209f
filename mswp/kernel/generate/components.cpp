#include "generate/components.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "board/hash.hpp"

namespace mswp {
namespace {

// Small, because another layout is cheaper than a wide count.
constexpr std::int64_t work_per_component = 20'000, work_per_cell = 100;
constexpr int most_open_clues = 32, most_cycles = 48;
constexpr std::size_t most_stored = 1 << 23;  // integers

}  // namespace

std::size_t Components::Hash::operator()(const Shape& shape) const {
    std::uint64_t hash = 0;
    for (int item : shape) hash = std::rotl(hash, 7) + static_cast<unsigned>(item);
    return static_cast<std::size_t>(hash64(hash));
}

Components::Summary Components::prove_forced(Position& position, StopCheck& stop_check) {
    for (int cell : met_) index_[cell] = none;
    met_.clear();
    safe_.clear();
    mines_.clear();
    Summary all;
    position.for_each_clue([&](int clue) {
        if (index_[clue] != none) return;
        gather(position, clue);
        const Answer& found = answer(stop_check);
        for (int index : found.safe) safe_.push_back(cells_[index]);
        for (int index : found.mines) mines_.push_back(cells_[index]);
        all.cells += length(cells_);
        all.fewest += found.fewest;
        all.most += found.most;
        all.too_wide |= found.too_wide;
    });
    for (int cell : safe_) position.prove_safe(cell);
    for (int cell : mines_) position.prove_mine(cell);
    return all;
}

// Breadth first, so that equal components get equal shapes wherever they lie.
void Components::gather(const Position& position, int first) {
    const auto meet = [&](int cell, std::vector<int>& list) {
        index_[cell] = length(list);
        list.push_back(cell);
        met_.push_back(cell);
    };
    clues_.clear();
    cells_.clear();
    shape_.clear();
    open_clues_ = 0;
    meet(first, clues_);
    for (int next = 0; next < length(clues_); ++next) {
        const int clue = clues_[next];
        open_clues_ = std::max(open_clues_, length(clues_) - next);
        shape_.push_back(position.need(clue));
        shape_.push_back(position.unknown_around(clue));
        for (int cell : position.graph()[clue]) {
            if (!position.is_unknown(cell)) continue;
            if (index_[cell] == none) {
                meet(cell, cells_);
                for (int other : position.graph()[cell])
                    if (position.state(other) == State::shown && index_[other] == none)
                        meet(other, clues_);
            }
            shape_.push_back(index_[cell]);
        }
    }
}

// Wide as the search met it, and far from a tree. The counter would spend long looking for a
// good order, and find none.
bool Components::is_tangled() const {
    const int links = length(shape_) - 2 * length(clues_);
    const int cycles = links - length(cells_) - length(clues_) + 1;
    return open_clues_ > most_open_clues && cycles > most_cycles;
}

const Components::Answer& Components::answer(StopCheck& stop_check) {
    static const Answer given_up{.too_wide = true};
    stop_check.tick(length(shape_));
    if (is_tangled()) return given_up;
    if (const auto known = known_.find(shape_); known != known_.end()) return known->second;
    constexpr std::size_t overhead = 32;
    if ((stored_ += shape_.size() + overhead) > most_stored) {
        known_.clear();
        stored_ = 0;
    }
    return known_.emplace(shape_, count(stop_check)).first->second;
}

// Counts the shape as a little board of its own: the cells come first, and then the clues.
Components::Answer Components::count(StopCheck& stop_check) {
    const int cells = length(cells_);
    std::vector<std::vector<int>> neighbours(cells + clues_.size());
    std::vector<int> shown(cells, none);
    for (auto item = shape_.begin(); item != shape_.end(); item += 2 + item[1]) {
        const int clue = length(shown);
        shown.push_back(item[0]);
        neighbours[clue].assign(item + 2, item + 2 + item[1]);
        for (int cell : neighbours[clue]) neighbours[cell].push_back(clue);
    }
    const Graph graph(neighbours);
    const Position alone(graph, 0, shown);
    Budget budget(work_per_component + work_per_cell * cells, stop_check);
    try {
        if (!counter_.count_without_total(alone, 0.5, budget))
            throw std::logic_error("no layout fits the clues of a real game");
    } catch (const OverBudget&) {
        return {.too_wide = true};
    }
    const LayeredGraph& layered = counter_.layered();
    const LayeredGraph::Node& sink = layered.nodes()[layered.components().front().sink];
    Answer found{.fewest = sink.fewest, .most = sink.most};
    for (int cell = 0; cell < cells; ++cell) {
        if (!counter_.share(cell).can_be_mine) found.safe.push_back(cell);
        if (!counter_.share(cell).can_be_safe) found.mines.push_back(cell);
    }
    return found;
}

}  // namespace mswp
