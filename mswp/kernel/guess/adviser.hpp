#pragma once

#include <optional>
#include <vector>

#include "guess/endgame.hpp"
#include "guess/tiebreak.hpp"

namespace mswp {

// How hard to think about one guess. Work is in the units of a Budget.
struct Effort {
    struct Reach {
        int layouts = 0;
        std::int64_t work = 0;
    };

    Reach exact, rough;  // of an endgame
    Cut shortlist, tiebreak;
    std::int64_t lookahead_work;
    Reach race{};  // see play/guesser.hpp
};

inline constexpr Effort effort_of_best{
    {1000, 200'000}, {4000, 6'000'000}, {12, 0.055}, {4, 0.015}, 400'000};
inline constexpr Effort effort_of_deep{
    {2000, 4'000'000}, {30'000, 60'000'000}, {24, 0.2}, {8, 0.03}, 4'000'000, {256, 30'000'000}};
// An analysis tries this first, and otherwise follows `deep` up to its race.
inline constexpr Effort effort_to_search_out{{5000, 400'000'000}, {}, {}, {}, 0};
static_assert(effort_of_deep.rough.layouts <= Endgame::most_layouts);

enum class Reason { safest, first, endgame, region, rough, fifty_fifty, lookahead };

struct Choice {
    int cell;
    Reason reason;
    int game = none;    // of the regions, if it was searched out
    double chance = 0;  // to win that game
};

// Searches and looks ahead. A choice depends on the position alone: it keeps only memory to reuse.
class Adviser {
public:
    Adviser(const Effort& effort, StopCheck& stop_check, const Weights& weights = trained_weights)
        : effort_(effort),
          weights_(weights),
          stop_check_(stop_check),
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
    Choice decide(const Position& position, const Counter& counter, Effort::Reach exact);
    std::vector<int> searchable_games(int layouts) const;
    Choice search(const Position& position, const Counter& counter, int game, Budget& budget,
                  Endgame::Search how = Endgame::Search::exact);
    Choice rank(const Position& position, const Counter& counter);
    void tiebreak(const Position& position, Budget& budget);

    Effort effort_;
    const Weights& weights_;
    StopCheck& stop_check_;
    Regions regions_;
    Layouts layouts_;
    Endgame endgame_;
    Shortlist shortlist_;
    Tiebreak tiebreak_;
};

}  // namespace mswp
