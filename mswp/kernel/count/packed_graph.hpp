#pragma once

#include <cstdint>
#include <vector>

#include "board/budget.hpp"
#include "count/frontier.hpp"
#include "count/layered_graph.hpp"

namespace mswp {

// The layered graph of exact counts. A node stands for what the open clues still need, and those
// needs are packed into machine words, so that one subtraction places a mine.
class PackedGraph : public LayeredGraph {
public:
    // False if some component cannot be filled at all. The `varying` clue's layers come last.
    bool build(const Frontier& frontier, const Lists& components, int varying, Budget& budget);
    // After that clue's need has changed. The layers before `first_varying_layer` stay.
    bool rebuild(Budget& budget);
    int first_varying_layer() const { return fork_.layers; }

private:
    // A node's key packs the needs of the open clues into fields of one or more words.
    struct Field {
        int clue, word, shift;
        int room;  // cells of the clue that come after the box
    };
    // The state of the sweep just before the varying clue opens.
    struct Fork {
        int component = none, box = 0, field = 0;
        int layers = 0, nodes = 0, edges = 0, weights = 0;
        std::vector<std::uint64_t> keys;
    };

    bool add_component(int component, std::span<const int> boxes, int varying, Budget& budget);
    void assign_fields(int varying);
    bool add_layers(int first_box, int end_box, Budget& budget);
    template <bool one_word>
    bool add_layer(int box, Budget& budget);
    template <bool one_word>
    int find_or_add_key(const std::uint64_t* key, bool uses_table);

    const Frontier* frontier_ = nullptr;
    Fork fork_;

    // Of the component in hand. `plan_` has a field for each clue of each box in turn.
    std::vector<int> boxes_;
    std::vector<Field> fields_, spare_fields_, plan_;
    int next_field_ = 0, words_ = 1;
    std::uint64_t field_mask_ = 0;
    std::vector<std::uint64_t> keys_, next_keys_, scratch_;
    std::vector<int> table_;  // open addressing into next_keys_
    int table_shift_ = 0;
};

}  // namespace mswp
