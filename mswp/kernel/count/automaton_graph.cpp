#include "count/automaton_graph.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <optional>

namespace mswp {
namespace {

// The budget ends before connectedness has more states than this many bits can number.
constexpr int connectivity_bits = 30;

// Where a key holds the state of one automaton.
struct Field {
    int word = none, shift = 0, bits = 0;

    std::uint64_t mask() const { return (std::uint64_t{1} << bits) - 1; }
    int in(std::span<const std::uint64_t> key) const {
        return static_cast<int>(key[word] >> shift & mask());
    }
};

// The automata of all constraints, run side by side. A key packs the states of those that are
// open: that have read some of their variables, but not all.
class Product {
public:
    Product(const Problem& problem, std::span<const int> ranks, Budget& budget);

    // The table of one component, in which state numbers stand for keys.
    Table explore(std::span<const int> variables);

private:
    struct Automaton {
        int size;
        Table table{};
        std::optional<ConnectivityAutomaton> connectivity{};
        int step = 0;
        Field field{};
    };
    struct Transition {
        Field field;
        const std::array<int, 2>* row;
    };

    int assign_fields(std::span<const int> variables);
    const std::array<int, 2>* next_row(Automaton& automaton);
    std::vector<std::array<int, 2>> read(int variable, int words);

    Budget& budget_;
    std::vector<Automaton> automata_;
    Lists automata_of_;  // by variable
    KeySet<std::uint64_t> keys_, next_keys_;
};

Product::Product(const Problem& problem, std::span<const int> ranks, Budget& budget)
    : budget_(budget) {
    Lists scopes;
    const auto add = [&](const std::vector<int>& scope) -> Automaton& {
        for (int variable : scope) scopes.add(variable);
        scopes.end_list();
        return automata_.emplace_back(Automaton{length(scope)});
    };
    for (const auto& count : problem.counts) add(count.scope).table = ordered_table(count, budget);
    for (const auto& constraint : problem.tables)
        add(constraint.scope).table = ordered_table(constraint, ranks, budget);
    for (const auto& constraint : problem.connectivities)
        add(constraint.scope).connectivity.emplace(constraint, ranks);
    automata_of_.invert(scopes, problem.variables);
}

// An automaton starts and ends in state 0, so its field can pass to a later one. Gives the words.
int Product::assign_fields(std::span<const int> variables) {
    std::vector<std::uint64_t> taken;
    const auto take = [&](int bits) {
        for (Field field{0, 0, bits};; ++field.word) {
            if (field.word == length(taken)) taken.push_back(0);
            budget_.spend(1);
            if (std::popcount(~taken[field.word]) < bits) continue;
            for (field.shift = 0; field.shift + bits <= 64; ++field.shift)
                if (!(taken[field.word] >> field.shift & field.mask())) {
                    taken[field.word] |= field.mask() << field.shift;
                    return field;
                }
        }
    };
    for (int variable : variables) {
        for (int index : automata_of_[variable]) {
            Automaton& automaton = automata_[index];
            if (automaton.step++ > 0) continue;
            std::size_t states = 2;
            for (const auto& row : automaton.table) states = std::max(states, row.size());
            const auto bits = static_cast<int>(std::bit_width(states - 1));
            automaton.field = take(automaton.connectivity ? connectivity_bits : bits);
        }
        for (int index : automata_of_[variable])
            if (Automaton& automaton = automata_[index]; automaton.step == automaton.size) {
                taken[automaton.field.word] ^= automaton.field.mask() << automaton.field.shift;
                automaton.step = 0;
            }
    }
    return std::max(1, length(taken));
}

const std::array<int, 2>* Product::next_row(Automaton& automaton) {
    if (!automaton.connectivity) return automaton.table[automaton.step++].data();
    std::vector<char> reached(automaton.connectivity->states());
    for (int number = 0; number < keys_.size(); ++number)
        reached[automaton.field.in(keys_[number])] = true;
    return automaton.connectivity->read(reached, budget_).data();
}

std::vector<std::array<int, 2>> Product::read(int variable, int words) {
    const int sources = keys_.size();
    const int work = 2 + words / 2 + length(automata_of_[variable]) / 8;
    std::vector<Transition> transitions;
    std::vector<std::uint64_t> untouched(words, ~std::uint64_t{0}), safe(words), mine(words);
    for (int index : automata_of_[variable]) {
        const Field field = automata_[index].field;
        transitions.push_back({field, next_row(automata_[index])});
        untouched[field.word] &= ~(field.mask() << field.shift);
    }
    std::sort(transitions.begin(), transitions.end(),
              [](const auto& a, const auto& b) { return a.field.word < b.field.word; });

    std::vector<std::array<int, 2>> row(sources);
    next_keys_.clear(sources + sources / 2);
    for (int source = 0; source < sources; ++source) {
        budget_.spend(work);
        const auto key = keys_[source];
        int safe_states = 0, mine_states = 0;  // negative once any state is `none`
        auto transition = transitions.begin();
        for (int word = 0; word < words; ++word) {
            std::uint64_t safe_word = key[word] & untouched[word], mine_word = safe_word;
            for (; transition != transitions.end() && transition->field.word == word; ++transition) {
                const auto [if_safe, if_mine] = transition->row[transition->field.in(key)];
                safe_states |= if_safe;
                mine_states |= if_mine;
                safe_word |= static_cast<std::uint64_t>(if_safe) << transition->field.shift;
                mine_word |= static_cast<std::uint64_t>(if_mine) << transition->field.shift;
            }
            safe[word] = safe_word;
            mine[word] = mine_word;
        }
        row[source] = {safe_states < 0 ? none : next_keys_.add(safe),
                       mine_states < 0 ? none : next_keys_.add(mine)};
    }
    std::swap(keys_, next_keys_);
    return row;
}

Table Product::explore(std::span<const int> variables) {
    const int words = assign_fields(variables);
    keys_.clear(1);
    keys_.add(std::vector<std::uint64_t>(words, 0));
    Table table;
    for (int variable : variables) table.push_back(read(variable, words));
    return table;
}

}  // namespace

bool AutomatonGraph::build(const Problem& problem, const Lists& components, Budget& budget) {
    variables_ = problem.variables;
    is_sorted_ = true;
    std::vector<int> ranks(problem.variables);
    for (int component = 0, rank = 0; component < components.size(); ++component)
        for (int variable : components[component]) ranks[variable] = rank++;
    Product product(problem, ranks, budget);
    for (int component = 0; component < components.size(); ++component) {
        const auto variables = components[component];
        if (!add_reduced(variables, product.explore(variables), problem.cells, budget))
            return false;
    }
    return true;
}

// Drops the states that lead nowhere, and merges those that have the same successors.
bool AutomatonGraph::add_reduced(std::span<const int> variables, Table product, int first_secret,
                                 Budget& budget) {
    Component component{length(layers_), length(layers_) + length(variables), length(nodes_), 0};
    nodes_.push_back({0, 0, weights_++});
    std::vector<int> later{component.root}, earlier;  // the node of each state
    KeySet<int> distinct;
    int first_source = component.root;
    for (; !product.empty(); product.pop_back()) {
        const int variable = variables[product.size() - 1];
        Layer layer{variable,       1, 1, first_source, length(nodes_), 0,
                    length(edges_), 0, variable >= first_secret};
        distinct.clear(product.back().size());
        earlier.clear();
        for (auto successors : product.back()) {
            budget.tick(1);
            for (int& next : successors) next = next == none ? none : later[next];
            const bool is_dead = successors[0] == none && successors[1] == none;
            earlier.push_back(is_dead ? none : layer.first_node + distinct.add(successors));
            if (earlier.back() != length(nodes_)) continue;
            Node node{INT_MAX, 0, weights_};
            for (int value : {0, 1}) {
                if (successors[value] == none) continue;
                const Edge edge{successors[value], length(nodes_), value};
                node.fewest = std::min(node.fewest, nodes_[edge.from].fewest + layer.added_by(edge));
                node.most = std::max(node.most, nodes_[edge.from].most + layer.added_by(edge));
                edges_.push_back(edge);
            }
            budget.spend(2 + node.width() / 2);
            weights_ += node.width();
            nodes_.push_back(node);
        }
        if (distinct.size() == 0) return false;
        layer.end_node = length(nodes_);
        layer.end_edge = length(edges_);
        layers_.push_back(layer);
        first_source = layer.first_node;
        later.swap(earlier);
    }
    component.sink = length(nodes_) - 1;
    components_.push_back(component);
    return true;
}

}  // namespace mswp
