#include "guess/adviser.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <tuple>

#include "count/binomial.hpp"

namespace mswp {
namespace {

// More cells with so few layouts make a long game, which would use up the work at every guess.
constexpr int most_cells_in_rough = 64;

// It has the best chance to show a 0. A cell with no neighbours would tell nothing.
int cell_of_least_degree(const Graph& graph) {
    int best = 0;
    for (int cell = 1; cell < graph.size(); ++cell)
        if (graph.degree(cell) > 0 &&
            (graph.degree(best) == 0 || graph.degree(cell) < graph.degree(best)))
            best = cell;
    return best;
}

// After the first click on a small board. If that click was searched out, this is ample.
constexpr Effort::Reach later_on_small_board{effort_to_search_out.exact.layouts, 20'000'000};

// Whether `best` and `deep` try to search this board out, from the first click on.
bool is_small_board(const Position& position) {
    const int cells = position.graph().size();
    if (cells >= pascal_rows) return false;
    int total = position.mines_left();
    for (int cell = 0; cell < cells; ++cell) total += position.state(cell) == State::mine;
    return total >= 0 && total <= cells &&
           pascal[cells][total] <= effort_to_search_out.exact.layouts;
}

double one_in_binomial(int n, int k) {
    BigFloat ways = 1;
    for (int i = 0; i < std::min(k, n - k); ++i) ways = ways * BigFloat(n - i) / BigFloat(i + 1);
    return to_double(BigFloat(1) / ways);
}

// The first click on a small board may take a second to find, and every batch of games needs it.
class FirstChoices {
public:
    using Key = std::tuple<std::uint64_t, int, std::int64_t>;  // graph, mines and effort

    std::optional<Choice> find(const Key& key) {
        const std::lock_guard lock(mutex_);
        const auto found = choices_.find(key);
        return found == choices_.end() ? std::nullopt : std::optional(found->second);
    }
    void keep(const Key& key, const Choice& choice) {
        const std::lock_guard lock(mutex_);
        if (choices_.size() >= most_kept) choices_.clear();
        choices_.emplace(key, choice);
    }

private:
    static constexpr std::size_t most_kept = 1024;

    std::mutex mutex_;
    std::map<Key, Choice> choices_;
} first_choices;

}  // namespace

Choice Adviser::choose(const Position& position, const Counter& counter) {
    shortlist_.candidates().clear();
    regions_.build(position, counter);
    // The quick efforts of play-outs, which have no rough search, stay quick.
    if (effort_.rough.work == 0 || !is_small_board(position))
        return decide(position, counter, effort_.exact);
    if (position.unknown_cells() < position.graph().size())
        return decide(position, counter, later_on_small_board);
    const FirstChoices::Key key{position.graph().hash(), position.mines_left(), effort_.rough.work};
    if (const auto known = first_choices.find(key)) return *known;
    const Choice choice = decide(position, counter, effort_to_search_out.exact);
    first_choices.keep(key, choice);
    return choice;
}

Choice Adviser::decide(const Position& position, const Counter& counter, Effort::Reach exact) {
    // A separate game must be played some time, and nothing outside it can help.
    for (const auto how : {Endgame::Search::exact, Endgame::Search::rough}) {
        const bool is_exact = how == Endgame::Search::exact;
        const Effort::Reach reach = is_exact ? exact : effort_.rough;
        const auto games = searchable_games(reach.layouts);
        if (games.empty() || reach.work == 0) continue;
        if (!is_exact && regions_.games()[games.front()].cells > most_cells_in_rough) break;
        try {
            Budget budget(reach.work, stop_check_);
            const Choice found = search(position, counter, games.front(), budget, how);
            return is_exact ? found : Choice{found.cell, Reason::rough};
        } catch (const OverBudget&) {
            // The next rule takes over.
        }
    }
    if (position.unknown_cells() == position.graph().size())
        return {cell_of_least_degree(position.graph()), Reason::first};
    return rank(position, counter);
}

std::optional<Choice> Adviser::search_all(const Position& position, const Counter& counter) {
    shortlist_.candidates().clear();
    regions_.build(position, counter);
    const auto games = searchable_games(effort_.exact.layouts);
    if (games.size() < regions_.games().size()) return std::nullopt;
    Choice whole{none, Reason::endgame, none, 1};
    try {
        Budget budget(effort_.exact.work, stop_check_);
        for (int game : games) {
            if (regions_.games()[game].log2_layouts < 0.5) continue;
            const Choice part = search(position, counter, game, budget);
            whole.chance *= part.chance;
            // The order of the games does not matter, so start with the safest move.
            if (whole.cell == none ||
                counter.share(part.cell).chance < counter.share(whole.cell).chance)
                whole.cell = part.cell;
        }
    } catch (const OverBudget&) {
        return std::nullopt;
    }
    return whole;
}

std::optional<std::vector<double>> Adviser::search_from(const Position& position,
                                                        const Counter& counter,
                                                        std::span<const int> cells) {
    regions_.build(position, counter);
    const auto games = searchable_games(effort_.exact.layouts);
    if (games.size() < regions_.games().size()) return std::nullopt;
    std::vector<double> chances;
    for (int cell : cells) chances.push_back(counter.share(cell).can_be_safe);
    try {
        Budget budget(effort_.exact.work, stop_check_);
        for (int game : games) {
            if (regions_.games()[game].log2_layouts < 0.5) continue;
            const double best = search(position, counter, game, budget).chance;
            const std::vector<int> columns = regions_.cells_of(game);
            for (int index = 0; index < length(cells); ++index) {
                const auto column = std::find(columns.begin(), columns.end(), cells[index]);
                chances[index] *= column == columns.end() || regions_.games()[game].is_blind
                                      ? best
                                      : static_cast<double>(endgame_.wins_from(
                                            static_cast<int>(column - columns.begin()))) /
                                            layouts_.size();
            }
        }
    } catch (const OverBudget&) {
        return std::nullopt;
    }
    return chances;
}

// Smallest first.
std::vector<int> Adviser::searchable_games(int layouts) const {
    const auto& games = regions_.games();
    std::vector<int> found;
    for (int index = 0; index < length(games); ++index) {
        const auto [mines, cells, bits, is_blind] = games[index];
        if (bits < 0.5 || is_blind ||
            (bits < std::log2(layouts + 0.5) && cells <= Layouts::most_cells &&
             mines <= Layouts::most_mines))
            found.push_back(index);
    }
    std::stable_sort(found.begin(), found.end(),
                     [&](int a, int b) { return games[a].cells < games[b].cells; });
    return found;
}

Choice Adviser::search(const Position& position, const Counter& counter, int game, Budget& budget,
                       Endgame::Search how) {
    const std::vector<int> cells = regions_.cells_of(game);
    const Reason reason = length(regions_.games()) == 1 ? Reason::endgame : Reason::region;
    if (const auto& whole = regions_.games()[game]; whole.is_blind)
        return {cells.front(), reason, game, one_in_binomial(whole.cells, whole.mines)};
    layouts_.list(position, counter, cells, regions_.games()[game].mines, budget);
    const auto [column, wins] = endgame_.solve(layouts_, how, budget);
    return {cells[column], reason, game, static_cast<double>(wins) / layouts_.size()};
}

Choice Adviser::rank(const Position& position, const Counter& counter) {
    Budget budget(effort_.lookahead_work, stop_check_);
    shortlist_.draw_up(position, counter, regions_, effort_.shortlist, budget);
    if (candidates().empty()) return {counter.safest_cell(position), Reason::safest};
    if (shortlist_.settles_fifty_fifty()) return {candidates().front().cell, Reason::fifty_fifty};
    tiebreak(position, budget);
    return {candidates().front().cell, Reason::lookahead};
}

// Reorders the candidates at the head of the shortlist.
void Adviser::tiebreak(const Position& position, Budget& budget) {
    auto& ranked = shortlist_.candidates();
    int close = 1, done = 0;
    while (close < std::min(length(ranked), effort_.tiebreak.most) &&
           ranked[close].score >= ranked[0].score - effort_.tiebreak.margin)
        ++close;
    if (close == 1) return;
    try {
        for (; done < close; ++done) {
            tiebreak_.describe(position, ranked[done], budget);
            ranked[done].score = weights_.tiebreak(ranked[done].features);
        }
    } catch (const OverBudget&) {
        // The rest keep their places.
    }
    std::stable_sort(ranked.begin(), ranked.begin() + done,
                     [](const auto& a, const auto& b) { return a.score > b.score; });
}

}  // namespace mswp
