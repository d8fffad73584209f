#include "play/win_chances.hpp"

#include <stdexcept>

namespace mswp {

WinChances::WinChances(const Graph& graph, std::span<const int> shown, int total,
                       const Effort& effort)
    : position_(graph, total, shown), playout_(graph, effort, trained_weights, watch_) {
    graph.check_total(total);
}

// Proves the mines. Safe cells stay unknown, so that they are valued like any other.
void WinChances::prepare(std::span<const int> cells, Watch& watch) {
    for (int cell : cells) {
        position_.graph().check_cell(cell);
        if (position_.state(cell) == State::shown)
            throw std::invalid_argument("the cell must be hidden");
    }
    watch_ = watch;
    watch_.look();
    if (is_counted_) return;
    Budget budget(default_counting_budget, watch_);
    if (position_.breaks_a_clue() || !counter_.count(position_, budget))
        throw std::invalid_argument("no layout fits the clues");
    for (int cell = 0; cell < position_.graph().size(); ++cell)
        if (position_.is_unknown(cell) && !counter_.share(cell).can_be_safe)
            position_.prove_mine(cell);
    Budget again(default_counting_budget, watch_);
    is_counted_ = counter_.count(position_, again);
}

std::optional<std::vector<double>> WinChances::search(std::span<const int> cells, Watch& watch) {
    prepare(cells, watch);
    std::vector<int> open;
    for (int cell : cells)
        if (position_.is_unknown(cell)) open.push_back(cell);
    const auto found = Adviser(effort_to_search_out, watch_).search_from(position_, counter_, open);
    if (!found) return std::nullopt;
    std::vector<double> chances;
    auto next = found->begin();
    for (int cell : cells) chances.push_back(position_.is_unknown(cell) ? *next++ : 0);
    return chances;
}

std::vector<double> WinChances::play(std::span<const int> cells, std::uint64_t seed,
                                     std::uint64_t first, int layouts, Watch& watch) {
    prepare(cells, watch);
    std::vector<double> results;
    std::vector<char> mined;
    for (int index = 0; index < layouts; ++index) {
        Dice dice(seed, first + index);
        counter_.draw(position_, dice, mined);
        playout_.set_seed(dice.next());
        for (int cell : cells) {
            watch_.tick(position_.graph().size());
            results.push_back(position_.is_unknown(cell)
                                  ? playout_.after_guess(position_, counter_, mined, cell).chance
                                  : 0);
        }
    }
    return results;
}

}  // namespace mswp
