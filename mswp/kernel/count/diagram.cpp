#include "count/diagram.hpp"

#include <algorithm>
#include <bit>

#include "board/scramble.hpp"

namespace mswp {

bool Diagram::build(const Frontier& frontier, const Lists& components, Budget& budget) {
    frontier_ = &frontier;
    components_.clear();
    layers_.clear();
    nodes_.clear();
    edges_.clear();
    weights_ = 0;
    fields_.assign(frontier.clues(), {none, 0, 0});
    for (int component = 0; component < components.size(); ++component) {
        const auto boxes = components[component];
        const int words = assign_fields(boxes);
        const int first_layer = length(layers_), root = length(nodes_);
        nodes_.push_back({0, 0, weights_++});
        keys_.assign(words, 0);
        next_count_ = 1;
        for (int box : boxes)
            if (!(words == 1 ? add_layer<true>(box, 1, budget)
                             : add_layer<false>(box, words, budget)))
                return false;
        components_.push_back({first_layer, length(layers_), root, length(nodes_) - 1});
    }
    return true;
}

// A closed clue needs nothing, so its field is zero and passes to a later clue.
// Returns the number of words in a key.
int Diagram::assign_fields(std::span<const int> boxes) {
    int largest_need = 1;
    for (int box : boxes)
        for (int clue : frontier_->clues_of(box))
            largest_need = std::max(largest_need, frontier_->need(clue));
    const int bits = std::bit_width(static_cast<unsigned>(largest_need));
    field_mask_ = (std::uint64_t{1} << bits) - 1;

    Field fresh{0, 0, 0};
    spare_fields_.clear();
    for (int box : boxes) {
        for (int clue : frontier_->clues_of(box)) {
            Field& field = fields_[clue];
            if (field.word != none) continue;
            if (spare_fields_.empty()) {
                if (fresh.shift + bits > 64) fresh = {fresh.word + 1, 0, 0};
                field = fresh;
                fresh.shift += bits;
            } else {
                field = spare_fields_.back();
                spare_fields_.pop_back();
            }
            field.room = frontier_->room(clue);
        }
        for (int clue : frontier_->clues_of(box))
            if ((fields_[clue].room -= frontier_->size_of(box)) == 0)
                spare_fields_.push_back(fields_[clue]);
    }
    return fresh.word + 1;
}

template <bool one_word>
int Diagram::find_or_add_key(const std::uint64_t* key, int words) {
    if (one_word) words = 1;
    std::uint64_t hash = 0;
    for (int word = 0; word < words; ++word)
        hash = (std::rotl(hash, 29) ^ key[word]) * golden_gamma;
    for (std::size_t slot = hash >> table_shift_;; slot = (slot + 1) & (table_.size() - 1)) {
        int& index = table_[slot];
        if (index == none) {
            for (int word = 0; word < words; ++word) next_keys_.push_back(key[word]);
            return index = next_count_++;
        }
        const std::uint64_t* known = &next_keys_[static_cast<std::size_t>(index) * words];
        if (one_word ? *key == *known : std::equal(key, key + words, known)) return index;
    }
}

template <bool one_word>
bool Diagram::add_layer(int box, int words, Budget& budget) {
    if (one_word) words = 1;
    scratch_.assign(3 * words, 0);
    std::uint64_t* const opening = scratch_.data();  // the needs of the clues that open here
    std::uint64_t* const one_mine = opening + words;
    std::uint64_t* const key = one_mine + words;

    const int size = frontier_->size_of(box);
    int most_mines = size;
    box_fields_.clear();
    for (int clue : frontier_->clues_of(box)) {
        Field& field = fields_[clue];
        if (field.room == 0) {
            field.room = frontier_->room(clue);
            opening[field.word] |= static_cast<std::uint64_t>(frontier_->need(clue)) << field.shift;
        }
        field.room -= size;
        one_mine[field.word] |= std::uint64_t{1} << field.shift;
        most_mines = std::min(most_mines, frontier_->need(clue));
        box_fields_.push_back(field);
    }

    const int sources = next_count_, first_node = length(nodes_), first_edge = length(edges_);
    const auto most_edges = static_cast<std::int64_t>(sources) * (most_mines + 1);
    budget.spend(most_edges * (1 + words + length(box_fields_) / 16));
    table_.assign(std::bit_ceil(static_cast<std::uint64_t>(most_edges + most_edges / 2 + 4)), none);
    table_shift_ = std::countl_zero(std::uint64_t{table_.size()}) + 1;
    next_keys_.clear();
    next_count_ = 0;

    for (int source = 0; source < sources; ++source) {
        for (int word = 0; word < words; ++word)
            key[word] = keys_[static_cast<std::size_t>(source) * words + word] + opening[word];
        int low = 0, high = most_mines;
        for (const Field& field : box_fields_) {
            const auto need =
                static_cast<int>(key[one_word ? 0 : field.word] >> field.shift & field_mask_);
            low = std::max(low, need - field.room);
            high = std::min(high, need);
        }
        const int from = first_node - sources + source;
        const Node before = nodes_[from];
        for (int word = 0; word < words; ++word) key[word] -= one_mine[word] * low;
        for (int mines = low; mines <= high; ++mines) {
            const int to = first_node + find_or_add_key<one_word>(key, words);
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
    for (int node = first_node; node < length(nodes_); ++node) weights += nodes_[node].width();
    budget.spend(weights);
    for (int node = first_node; node < length(nodes_); ++node) {
        nodes_[node].offset = weights_;
        weights_ += nodes_[node].width();
    }
    layers_.push_back({box, most_mines, first_node - sources, first_node, length(nodes_),
                       first_edge, length(edges_)});
    keys_.swap(next_keys_);
    return next_count_ > 0;
}

}  // namespace mswp
