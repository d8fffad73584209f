#include "count/packed_graph.hpp"

#include <algorithm>
#include <bit>

#include "board/hash.hpp"

namespace mswp {
namespace {

// Up to this many keys are compared sooner than hashed.
constexpr int few_edges = 12;

}  // namespace

bool PackedGraph::build(const Frontier& frontier, const Lists& components, int varying,
                        Budget& budget) {
    frontier_ = &frontier;
    components_.resize(components.size());
    layers_.clear();
    nodes_.clear();
    edges_.clear();
    weights_ = 0;
    variables_ = length(frontier.cells());
    fork_.component = none;
    fields_.assign(frontier.clues(), {none, 0, 0, 0});
    const int varying_box = varying == none ? none : frontier.boxes_of(varying)[0];
    int last = none;
    for (int component = 0; component < components.size(); ++component) {
        const auto boxes = components[component];
        if (varying != none && std::count(boxes.begin(), boxes.end(), varying_box) > 0)
            last = component;
        else if (!add_component(component, boxes, none, budget))
            return false;
    }
    return last == none || add_component(last, components[last], varying, budget);
}

bool PackedGraph::add_component(int component, std::span<const int> boxes, int varying,
                                Budget& budget) {
    boxes_.assign(boxes.begin(), boxes.end());
    const auto varies = [&](int box) {
        const auto clues = frontier_->clues_of(box);
        return std::count(clues.begin(), clues.end(), varying) > 0;
    };
    const auto first_varying =
        varying == none ? boxes.end() : std::find_if(boxes.begin(), boxes.end(), varies);
    const auto shared = static_cast<int>(first_varying - boxes.begin());
    assign_fields(varying);
    components_[component] = {length(layers_), length(layers_) + length(boxes_), length(nodes_), 0};
    nodes_.push_back({0, 0, weights_++});
    keys_.assign(words_, 0);
    if (!add_layers(0, shared, budget)) return false;
    components_[component].sink = length(nodes_) - 1;
    if (varying == none) return true;
    fork_.keys = keys_;
    fork_ = {component,      shared,         next_field_, length(layers_),
             length(nodes_), length(edges_), weights_,    std::move(fork_.keys)};
    return rebuild(budget);
}

bool PackedGraph::rebuild(Budget& budget) {
    if (fork_.component == none) return false;
    layers_.resize(fork_.layers);
    nodes_.resize(fork_.nodes);
    edges_.resize(fork_.edges);
    weights_ = fork_.weights;
    keys_ = fork_.keys;
    next_field_ = fork_.field;
    if (!add_layers(fork_.box, length(boxes_), budget)) return false;
    components_[fork_.component].sink = length(nodes_) - 1;
    return true;
}

// A closed clue needs nothing, so its field is zero and passes to a later clue.
void PackedGraph::assign_fields(int varying) {
    int largest_need = varying == none ? 1 : frontier_->room(varying);
    for (int box : boxes_)
        for (int clue : frontier_->clues_of(box))
            largest_need = std::max(largest_need, frontier_->need(clue));
    const int bits = std::bit_width(static_cast<unsigned>(largest_need));
    field_mask_ = (std::uint64_t{1} << bits) - 1;

    Field fresh{none, 0, 0, 0};
    spare_fields_.clear();
    plan_.clear();
    next_field_ = 0;
    for (int box : boxes_) {
        const int first = length(plan_), size = frontier_->size_of(box);
        for (int clue : frontier_->clues_of(box)) {
            Field& field = fields_[clue];
            if (field.clue == none) {
                if (spare_fields_.empty()) {
                    if (fresh.shift + bits > 64) fresh = {none, fresh.word + 1, 0, 0};
                    field = fresh;
                    fresh.shift += bits;
                } else {
                    field = spare_fields_.back();
                    spare_fields_.pop_back();
                }
                field.clue = clue;
                field.room = frontier_->room(clue);
            }
            field.room -= size;
            plan_.push_back(field);
        }
        for (int index = first; index < length(plan_); ++index)
            if (plan_[index].room == 0) spare_fields_.push_back(plan_[index]);
    }
    words_ = fresh.word + 1;
}

bool PackedGraph::add_layers(int first_box, int end_box, Budget& budget) {
    for (int index = first_box; index < end_box; ++index)
        if (!(words_ == 1 ? add_layer<true>(boxes_[index], budget)
                          : add_layer<false>(boxes_[index], budget)))
            return false;
    return true;
}

template <bool one_word>
int PackedGraph::find_or_add_key(const std::uint64_t* key, bool uses_table) {
    const int words = one_word ? 1 : words_, keys = length(next_keys_) / words;
    const auto is_at = [&](int index) {
        const std::uint64_t* known = &next_keys_[static_cast<std::size_t>(index) * words];
        return one_word ? *key == *known : std::equal(key, key + words, known);
    };
    if (uses_table) {
        std::uint64_t hash = 0;
        for (int word = 0; word < words; ++word)
            hash = (std::rotl(hash, 29) ^ key[word]) * golden_gamma;
        std::size_t slot = hash >> table_shift_;
        for (; table_[slot] != none; slot = (slot + 1) & (table_.size() - 1))
            if (is_at(table_[slot])) return table_[slot];
        table_[slot] = keys;
    } else {
        for (int index = 0; index < keys; ++index)
            if (is_at(index)) return index;
    }
    for (int word = 0; word < words; ++word) next_keys_.push_back(+key[word]);
    return keys;
}

template <bool one_word>
bool PackedGraph::add_layer(int box, Budget& budget) {
    const int words = one_word ? 1 : words_;
    std::uint64_t in_registers[3]{};
    if (!one_word) scratch_.assign(3 * words, 0);
    // The needs of the clues that open here.
    std::uint64_t* const opening = one_word ? in_registers : scratch_.data();
    std::uint64_t* const one_mine = opening + words;
    std::uint64_t* const key = one_mine + words;

    const int size = frontier_->size_of(box);
    int most_mines = size;
    const std::span<const Field> fields(&plan_[next_field_], frontier_->clues_of(box).size());
    next_field_ += length(fields);
    for (const Field& field : fields) {
        const int word = one_word ? 0 : field.word, need = frontier_->need(field.clue);
        const bool opens = field.room + size == frontier_->room(field.clue);
        opening[word] |= static_cast<std::uint64_t>(opens * need) << field.shift;
        one_mine[word] |= std::uint64_t{1} << field.shift;
        most_mines = std::min(most_mines, need);
    }

    const int sources = length(keys_) / words;
    const int first_node = length(nodes_), first_edge = length(edges_);
    const auto most_edges = static_cast<std::int64_t>(sources) * (most_mines + 1);
    budget.spend(most_edges * (1 + words + length(fields) / 16));
    const bool uses_table = most_edges > few_edges;
    if (uses_table) {
        table_.assign(std::bit_ceil(static_cast<std::uint64_t>(most_edges + most_edges / 2)), none);
        table_shift_ = std::countl_zero(std::uint64_t{table_.size()}) + 1;
    }
    next_keys_.clear();

    for (int source = 0; source < sources; ++source) {
        for (int word = 0; word < words; ++word)
            key[word] = keys_[static_cast<std::size_t>(source) * words + word] + opening[word];
        int low = 0, high = most_mines;
        for (const Field& field : fields) {
            const auto need =
                static_cast<int>(key[one_word ? 0 : field.word] >> field.shift & field_mask_);
            low = std::max(low, need - field.room);
            high = std::min(high, need);
        }
        const int from = first_node - sources + source;
        const Node before = nodes_[from];
        for (int word = 0; word < words; ++word) key[word] -= one_mine[word] * low;
        for (int mines = low; mines <= high; ++mines) {
            const int to = first_node + find_or_add_key<one_word>(key, uses_table);
            if (to == length(nodes_)) {
                nodes_.push_back({before.fewest + mines, before.most + mines, 0});
            } else {
                nodes_[to].fewest = std::min(nodes_[to].fewest, before.fewest + mines);
                nodes_[to].most = std::max(nodes_[to].most, before.most + mines);
            }
            edges_.push_back({from, to, mines});
            for (int word = 0; word < words; ++word) key[word] -= one_mine[word];
        }
    }

    std::int64_t weights = 0;
    for (Node& node : std::span(nodes_).subspan(first_node)) {
        node.offset = static_cast<int>(weights_ + weights);
        weights += node.width();
    }
    budget.spend(weights);
    weights_ += static_cast<int>(weights);
    layers_.push_back({box, size, most_mines, first_node - sources, first_node, length(nodes_),
                       first_edge, length(edges_)});
    keys_.swap(next_keys_);
    return !keys_.empty();
}

}  // namespace mswp
