#pragma once

#include <optional>
#include <vector>

#include "guess/endgame.hpp"
#include "guess/tiebreak.hpp"

namespace mswp {

// How hard to think about one guess. Work is in the units of a Budget.
struct Effort {
    int layouts;  // the most that an endgame may have
    std::int64_t search_work;
    Cut shortlist, tiebreak;
    std::int64_t lookahead_work;
};

inline constexpr Effort effort_in_play{1000, 400'000, {12, 0.055}, {4, 0.015}, 400'000};
inline constexpr Effort effort_in_analysis{5000, 400'000'000, {16, 0.1}, {6, 0.03}, 4'000'000};
static_assert(effort_in_analysis.layouts <= Endgame::most_layouts);

enum class Reason { safest, first, endgame, region, fifty_fifty, lookahead };

struct Choice {
    int cell;
    Reason reason;
    int game = none;    // of the regions, if it was searched out
    double chance = 0;  // to win that game
};

// The strategy `best`. Its choice depends on the position alone: it keeps only memory to reuse.
class Adviser {
public:
    Adviser(const Effort& effort, Watch& watch, const Weights& weights = trained_weights)
        : effort_(effort),
          weights_(weights),
          watch_(watch),
          shortlist_(weights),
          tiebreak_(weights) {}

    // No unknown cell may be forced, and `counter` holds the count of the position.
    Choice choose(const Position& position, const Counter& counter);
    // The chance to win under perfect play, if the effort suffices. Cells may be forced, but
    // those that are safe must still be unknown.
    std::optional<Choice> search_all(const Position& position, const Counter& counter);
    // Likewise, for a start at each of some unknown cells.
    std::optional<std::vector<double>> search_from(const Position& position, const Counter& counter,
                                                   std::span<const int> cells);

    // Of the last choice. The candidates come best first, and only a look ahead lists any.
    const Regions& regions() const { return regions_; }
    const std::vector<Candidate>& candidates() const { return shortlist_.candidates(); }

private:
    std::vector<int> searchable_games() const;
    Choice search(const Position& position, const Counter& counter, int game, Budget& budget);
    Choice rank(const Position& position, const Counter& counter);
    void tiebreak(const Position& position, const Counter& counter, Budget& budget);

    Effort effort_;
    const Weights& weights_;
    Watch& watch_;
    Regions regions_;
    Layouts layouts_;
    Endgame endgame_;
    Shortlist shortlist_;
    Tiebreak tiebreak_;
};

}  // namespace mswp
