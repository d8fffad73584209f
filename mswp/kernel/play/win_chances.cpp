#include "play/win_chances.hpp"

#include <stdexcept>

namespace mswp {

WinChances::WinChances(const Graph& graph, std::span<const int> shown, int total,
                       const Effort& effort)
    : position_(graph, total, shown), playout_(graph, effort, trained_weights, stop_check_) {
    graph.check_total(total);
}

// Proves the mines. Safe cells stay unknown, so that they are valued like any other.
void WinChances::prepare(std::span<const int> cells, StopCheck& stop_check) {
    for (int cell : cells) {
        position_.graph().check_cell(cell);
        if (position_.state(cell) == State::shown)
            throw std::invalid_argument("the cell must be hidden");
    }
    stop_check_ = stop_check;
    stop_check_.look();
    if (is_counted_) return;
    Budget budget(default_counting_budget, stop_check_);
    if (position_.breaks_a_clue() || !counter_.count(position_, budget))
        throw std::invalid_argument("no layout fits the clues");
    for (int cell = 0; cell < position_.graph().size(); ++cell)
        if (position_.is_unknown(cell) && !counter_.share(cell).can_be_safe)
            position_.prove_mine(cell);
    Budget again(default_counting_budget, stop_check_);
    is_counted_ = counter_.count(position_, again);
}

std::optional<std::vector<double>> WinChances::search(std::span<const int> cells,
                                                      StopCheck& stop_check) {
    prepare(cells, stop_check);
    std::vector<int> open;
    for (int cell : cells)
        if (position_.is_unknown(cell)) open.push_back(cell);
    const auto found =
        Adviser(effort_to_search_out, stop_check_).search_from(position_, counter_, open);
    if (!found) return std::nullopt;
    std::vector<double> chances;
    auto next = found->begin();
    for (int cell : cells) chances.push_back(position_.is_unknown(cell) ? *next++ : 0);
    return chances;
}

std::vector<double> WinChances::play(std::span<const int> cells, std::uint64_t seed,
                                     std::uint64_t first, int layouts, StopCheck& stop_check) {
    prepare(cells, stop_check);
    std::vector<double> results;
    std::vector<char> mined;
    for (int index = 0; index < layouts; ++index) {
        SplitMix rng(seed, first + index);
        counter_.draw(position_, rng, mined);
        playout_.set_seed(rng.next());
        for (int cell : cells) {
            stop_check_.tick(position_.graph().size());
            results.push_back(position_.is_unknown(cell)
                                  ? playout_.after_guess(position_, counter_, mined, cell).chance
                                  : 0);
        }
    }
    return results;
}

}  // namespace mswp
