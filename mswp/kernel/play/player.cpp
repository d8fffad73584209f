#include "play/player.hpp"

#include <unordered_map>

#include "play/deduce.hpp"

namespace mswp {

Outcome Player::play(const Minefield& minefield, std::span<const int> revealed,
                     std::uint64_t seed) {
    if (blank_.mines_left() != minefield.total()) blank_ = Position(graph_, minefield.total());
    position_ = blank_;
    guesses_.clear();
    random_.reset();
    stop_check_.tick(graph_.size());
    if (position_.is_won()) return Outcome::won;

    const auto survives = [&](int cell) {
        const int number = minefield.reveal(cell);
        if (number != none) position_.show(cell, number);
        return number != none;
    };
    for (int cell : revealed)
        if (!survives(cell)) {
            guesses_.push_back(cell);
            return Outcome::lost;
        }
    try {
        while (!deduce(position_, minefield, counter_, stop_check_)) {
            if (!may_guess_) return Outcome::lost;
            stop_check_.tick(graph_.size());
            guesses_.push_back(choose(seed));
            if (!survives(guesses_.back())) return Outcome::lost;
        }
    } catch (const OverBudget&) {
        return Outcome::too_wide;
    }
    return Outcome::won;
}

int Player::choose(std::uint64_t seed) {
    if (strategy_ == Strategy::random) return choose_at_random(seed);
    return strategy_ == Strategy::safest ? counter_.safest_cell(position_) : take_advice();
}

// The first few positions recur from game to game, and so from one short series to the next.
int Player::take_advice() {
    constexpr int most_known_cells = 16, most_choices = 1 << 18;
    thread_local std::unordered_map<std::uint64_t, int> early_choices;
    if (graph_.size() - position_.unknown_cells() > most_known_cells)
        return guesser_.choose(position_, counter_).cell;
    const std::uint64_t key = graph_.hash() + position_.hash() + static_cast<int>(strategy_);
    if (const auto found = early_choices.find(key); found != early_choices.end())
        return found->second;
    const int cell = guesser_.choose(position_, counter_).cell;
    if (length(early_choices) >= most_choices) early_choices.clear();
    return early_choices[key] = cell;
}

int Player::choose_at_random(std::uint64_t seed) {
    if (!random_) random_.emplace(seed);
    int skip = random_->below(position_.unknown_cells());
    for (int cell = 0;; ++cell)
        if (position_.is_unknown(cell) && skip-- == 0) return cell;
}

}  // namespace mswp
