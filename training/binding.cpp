// The module _selfplay, which train.py builds. It plays with weights given at run time.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <cstring>

#include "board/hash.hpp"
#include "play/advice.hpp"
#include "play/dealer.hpp"
#include "play/deduce.hpp"
#include "play/first_cell.hpp"
#include "play/playout.hpp"

namespace nb = nanobind;
using namespace mswp;

namespace {

constexpr int width = 8;  // the most cells tried in a position
// Candidates are listed more widely than in play, so that the networks learn of their oversights.
constexpr Cut wide_cut{16, 0.1};
constexpr std::int64_t lookahead_work = 400'000;

template <class Item>
auto to_array(std::vector<Item> items) {
    auto* kept = new std::vector<Item>(std::move(items));
    nb::capsule owner(kept, [](void* p) noexcept { delete static_cast<std::vector<Item>*>(p); });
    return nb::ndarray<nb::numpy, Item>(kept->data(), {kept->size()}, owner);
}

// The chance, then the luck.
void append(std::vector<float>& results, const Playout::Result& result) {
    results.push_back(static_cast<float>(result.chance));
    results.insert(results.end(), &result.luck[feature::one_safe],
                   &result.luck[feature::rank_count]);
}

// One kind of game, and the weights to play it with.
struct SelfPlay {
    SelfPlay(const std::vector<std::vector<int>>& neighbours, int total, bool opening,
             const nb::bytes& packed)
        : graph(neighbours), total(total), start(opening ? Start::opening : Start::safe) {
        if (packed.size() > sizeof weights) throw std::invalid_argument("too many weights");
        std::memcpy(&weights, packed.data(), packed.size());
        StopCheck stop_check;
        first = first_cell(graph, total, Strategy::best, start, stop_check);
    }

    // Lays a game's mines, and returns the position after the first click.
    Position deal(std::uint64_t seed, int game, Minefield& minefield,
                  std::vector<char>& mined) const {
        minefield.lay(Dealer(graph).deal(total, seed, game, start, first));
        mined.resize(graph.size());
        for (int cell = 0; cell < graph.size(); ++cell)
            mined[cell] = minefield.reveal(cell) == none;
        Position position(graph, total);
        position.show(first, minefield.reveal(first));
        return position;
    }

    Graph graph;
    int total, first;
    Start start;
    Weights weights{};  // those of the tiebreak may be left out
    Effort effort{};    // of the play-outs, which break no ties and search only exactly
};

// The candidates within `margin` of the best, and one more at random.
std::vector<int> worth_trying(const std::vector<Candidate>& ranked, int most, double margin,
                              std::uint64_t luck) {
    std::vector<int> cells;
    for (const Candidate& candidate : ranked)
        if (length(cells) < std::min(most, width - 1) &&
            candidate.score >= ranked[0].score - margin)
            cells.push_back(candidate.cell);
    if (const auto rest = ranked.size() - cells.size(); rest > 0 && luck >> 62 == 0)
        cells.push_back(ranked[cells.size() + luck % rest].cell);
    return cells;
}

// For each guess that the networks decide: what the cells show, `width` cells to try (padded
// with -1), and the estimated chance to win after each. The first few guesses are costly to try
// and much alike, so that is done in only `early_share` of 100 games.
auto collect(const SelfPlay& selfplay, std::uint64_t seed, int games, int most, double margin,
             int early_share) {
    std::vector<std::int8_t> shown;
    std::vector<int> tried;
    std::vector<float> chances;
    {
        nb::gil_scoped_release no_gil;
        StopCheck stop_check;
        Effort effort = selfplay.effort;
        effort.shortlist = wide_cut;
        Adviser adviser(effort, stop_check, selfplay.weights);
        Minefield minefield(selfplay.graph);
        Playout playout(selfplay.graph, selfplay.effort, selfplay.weights, stop_check, true);
        Counter counter;
        std::vector<char> mined;
        for (int game = 0; game < games; ++game) {
            Position position = selfplay.deal(seed, game, minefield, mined);
            const std::uint64_t luck = hash64(~seed) + hash64(game);
            playout.set_seed(luck);
            while (!deduce(position, minefield, counter, stop_check)) {
                const Choice choice = adviser.choose(position, counter);
                if (choice.reason == Reason::endgame) break;
                auto cells = worth_trying(adviser.candidates(), most, margin,
                                          hash64(luck + position.hash()));
                const bool is_early = position.unknown_cells() > 0.97 * selfplay.graph.size();
                if (length(cells) > 1 && choice.reason == Reason::lookahead &&
                    (!is_early || game % 100 < early_share)) {
                    for (int cell = 0; cell < selfplay.graph.size(); ++cell)
                        shown.push_back(
                            position.state(cell) == State::shown ? minefield.reveal(cell) : none);
                    cells.resize(width, none);
                    for (int cell : cells) {
                        tried.push_back(cell);
                        append(chances, cell == none
                                            ? Playout::Result{}
                                            : playout.after_guess(position, counter, mined, cell));
                    }
                }
                if (mined[choice.cell]) break;
                position.show(choice.cell, minefield.reveal(choice.cell));
            }
        }
    }
    return std::tuple(to_array(std::move(shown)), to_array(std::move(tried)),
                      to_array(std::move(chances)));
}

// The features of the given cells of each position, or zeros for a cell that is no candidate.
// With `at_random`, cells are drawn from all the candidates for the second half of the slots.
auto describe(const SelfPlay& selfplay,
              nb::ndarray<const std::int8_t, nb::ndim<2>, nb::c_contig> shown,
              nb::ndarray<const int, nb::shape<-1, width>> tried, bool at_random,
              bool with_tiebreak) {
    std::vector<float> features(shown.shape(0) * width * feature::count);
    {
        nb::gil_scoped_release no_gil;
        StopCheck stop_check;
        Counter counter;
        Regions regions;
        CandidateList lister;
        Lookahead lookahead;
        Tiebreak tiebreak(selfplay.weights);
        std::vector<Candidate> candidates;
        for (std::size_t row = 0; row < shown.shape(0); ++row) {
            const std::vector<int> numbers(&shown(row, 0), &shown(row, 0) + shown.shape(1));
            Position position(selfplay.graph, selfplay.total, numbers);
            settle(position, counter, stop_check);
            regions.build(position, counter);
            Budget budget(largest_counting_budget, stop_check);
            lister.list(position, counter, regions, budget, candidates);
            lookahead.set_position(position, counter);
            for (int slot = 0; slot < width; ++slot) {
                auto found = std::find_if(candidates.begin(), candidates.end(), [&](const auto& one) {
                    return one.cell == tried(row, slot);
                });
                if (at_random && slot >= width / 2 && !candidates.empty())
                    found = candidates.begin() + hash64(row * width + slot) % candidates.size();
                if (found == candidates.end()) continue;
                lookahead.describe(*found, budget);
                if (with_tiebreak) tiebreak.describe(position, *found, budget);
                std::copy(found->features.begin(), found->features.end(),
                          &features[(row * width + slot) * feature::count]);
                candidates.erase(found);
            }
        }
    }
    return to_array(std::move(features));
}

}  // namespace

NB_MODULE(_selfplay, module) {
    module.attr("WIDTH") = width;
    module.attr("RESULTS") = 1 + feature::rank_count - feature::one_safe;
    module.attr("FEATURES") = +feature::count;
    module.attr("RANK_FEATURES") = +feature::rank_count;
    module.attr("SCREENING_FEATURES") = +feature::screening_count;
    module.attr("POSITION_FEATURES") = +feature::safety_gap;
    module.attr("SCREENING_UNITS") = std::size(trained_weights.screening.bias);
    module.attr("RANK_UNITS") = std::size(trained_weights.rank.bias);
    module.attr("TIEBREAK_UNITS") = std::size(trained_weights.tiebreak.bias);
    module.def("first_weights", [] {
        using namespace feature;
        Weights weights{};
        for (float* linear : {+weights.screening.linear, +weights.rank.linear}) {
            linear[safety_gap] = 1;
            linear[fifty_fifty_side] = linear[fifty_fifty_witness] = 0.5;
        }
        weights.screening.linear[lowest_number_chance] = 0.1;
        weights.rank.linear[stuck_risk] = weights.rank.linear[idle_risk] = -0.8;
        weights.rank.linear[stuck_second_risk] = -0.2;
        weights.rank.linear[one_live] = 0.03;
        weights.rank.linear[is_dead] = -0.1;
        return nb::bytes(&weights, sizeof weights);
    });
    nb::class_<SelfPlay>(module, "SelfPlay")
        .def(nb::init<const std::vector<std::vector<int>>&, int, bool, const nb::bytes&>())
        .def("set_effort",
             [](SelfPlay& selfplay, int layouts, int search_work, int candidates, double margin) {
                 selfplay.effort = {
                     {layouts, search_work}, {}, {candidates, margin}, {}, lookahead_work};
             })
        .def("collect", collect)
        .def("describe", describe);
}
