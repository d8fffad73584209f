#include "play/player.hpp"

#include "play/deduce.hpp"

namespace mswp {

Outcome Player::play(const Referee& referee, std::span<const int> revealed, std::uint64_t seed) {
    if (blank_.mines_left() != referee.total()) blank_ = Position(graph_, referee.total());
    position_ = blank_;
    guesses_.clear();
    random_.reset();
    watch_.tick(graph_.size());
    if (position_.is_won()) return Outcome::won;

    const auto survives = [&](int cell) {
        const int number = referee.reveal(cell);
        if (number != none) position_.show(cell, number);
        return number != none;
    };
    for (int cell : revealed)
        if (!survives(cell)) {
            guesses_.push_back(cell);
            return Outcome::lost;
        }
    try {
        while (!deduce(position_, referee, counter_, watch_)) {
            watch_.tick(graph_.size());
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
    return strategy_ == Strategy::best ? choose_best() : counter_.safest_cell(position_);
}

// The first few positions recur from game to game.
int Player::choose_best() {
    constexpr int most_known_cells = 12, most_choices = 1 << 18;
    if (graph_.size() - position_.unknown_cells() > most_known_cells)
        return adviser_.choose(position_, counter_).cell;
    if (const auto found = early_choices_.find(position_.hash()); found != early_choices_.end())
        return found->second;
    const int cell = adviser_.choose(position_, counter_).cell;
    if (length(early_choices_) < most_choices) early_choices_[position_.hash()] = cell;
    return cell;
}

int Player::choose_at_random(std::uint64_t seed) {
    if (!random_) random_.emplace(seed);
    int skip = random_->below(position_.unknown_cells());
    for (int cell = 0;; ++cell)
        if (position_.is_unknown(cell) && skip-- == 0) return cell;
}

}  // namespace mswp
