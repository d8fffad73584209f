#include "play/playout.hpp"

#include "board/hash.hpp"
#include "play/deduce.hpp"

namespace mswp {
namespace {

constexpr std::size_t most_steps_remembered = 1 << 16;

// Equal for positions that leave the same game to play, however they came about.
std::uint64_t key_of(const Position& position) {
    std::uint64_t key = hash64(~std::uint64_t(position.mines_left()));
    for (int cell = 0; cell < position.graph().size(); ++cell)
        key += position.is_unknown(cell) * hash64(cell);
    position.for_each_clue(
        [&](int clue) { key += hash64(std::uint64_t(position.need(clue)) << 32 | clue); });
    return key;
}

}  // namespace

void Playout::set_seed(std::uint64_t seed) {
    seed_ = seed;
    if (steps_.size() > most_steps_remembered) steps_.clear();
}

Playout::Result Playout::after_guess(Position position, const Counter& counter,
                                     std::vector<char> mined, int cell) {
    lay(mined);
    Result result;
    guess(position, counter, mined, step_at(position, counter, cell), result);
    while (!deduce(position, minefield_, counter_, stop_check_)) {
        stop_check_.tick(graph_.size());
        const Step& next = step(position);
        if (next.searched.empty()) guess(position, counter_, mined, next, result);
        result.chance *= next.chance;
        for (int cell : next.searched)
            mined[cell] ? position.prove_mine(cell) : position.prove_safe(cell);
    }
    return result;
}

const Playout::Step& Playout::step(const Position& position) {
    const std::uint64_t key = key_of(position);
    if (const auto found = steps_.find(key); found != steps_.end()) return found->second;
    const Choice choice = guesser_.choose(position, counter_);
    if (choice.game == none) return steps_[key] = step_at(position, counter_, choice.cell);
    const auto cells = guesser_.adviser().regions().cells_of(choice.game);
    return steps_[key] = {choice.cell, choice.chance, cells, {}};
}

Playout::Step Playout::step_at(const Position& position, const Counter& counter, int cell) {
    if (!tracks_luck_) return {cell, 1, {}, {}};
    Candidate candidate{cell, 1 - counter.share(cell).chance};
    Budget budget(largest_counting_budget, stop_check_);
    lookahead_.set_position(position, counter);
    lookahead_.describe(candidate, budget);
    Step step{cell, 1, {}, lookahead_.outcomes()};
    for (auto& outcome : step.luck) {
        outcome.number += position.need(cell);  // the known mines around it are not in the key
        for (int index = feature::one_safe; index < feature::rank_count; ++index)
            outcome.features[index] -= candidate.features[index];
    }
    return step;
}

void Playout::guess(Position& position, const Counter& counter, std::vector<char>& mined,
                    const Step& step, Result& result) {
    if (mined[step.cell]) {
        redeal_.clear_cell(step.cell, position, counter, seed_, mined);
        lay(mined);
    }
    position.show(step.cell, minefield_.reveal(step.cell));
    result.chance *= 1 - counter.share(step.cell).chance;
    for (const auto& outcome : step.luck)
        if (outcome.number == position.need(step.cell))
            for (int index = feature::one_safe; index < feature::rank_count; ++index)
                result.luck[index] += static_cast<float>(result.chance) * outcome.features[index];
}

void Playout::lay(const std::vector<char>& mined) {
    std::vector<int> mines;
    mines.reserve(graph_.size());
    for (int cell = 0; cell < graph_.size(); ++cell)
        if (mined[cell]) mines.push_back(cell);
    minefield_.lay(mines);
}

}  // namespace mswp
