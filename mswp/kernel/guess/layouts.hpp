#pragma once

#include <cstdint>
#include <vector>

#include "count/counter.hpp"

namespace mswp {

// Every layout of a small game, as a table with a row for each layout and a column for each
// cell. An entry is `mine`, or the number of mines among the cell's unknown neighbours.
class Layouts {
public:
    static constexpr std::uint8_t mine = 255;
    // Rows are padded with mines to whole blocks, which compilers turn into vector code.
    static constexpr int block = 16;
    static constexpr int most_cells = 1024, most_mines = mine - 1;

    // `cells` are those of one game, in ascending order, and `counter` holds the position's count.
    void list(const Position& position, const Counter& counter, std::span<const int> cells,
              int mines, Budget& budget);

    int size() const { return length(table_) / width_; }
    int width() const { return width_; }
    int highest_number() const { return highest_number_; }
    const std::uint8_t* operator[](int layout) const { return &table_[layout * width_]; }

private:
    // A component, with the range of mines that all before it and the free cells can hold.
    struct Part {
        LayeredGraph::Component component;
        int fewest_before, most_before;
    };

    void fill_part(int part, int mines);
    void fill_layer(int part, int layer, int node, int mines);
    template <class Then>
    void choose(std::span<const int> columns, int mines, const Then& then);
    void add_row();

    const LayeredGraph* layered_ = nullptr;
    Budget* budget_ = nullptr;
    std::vector<Part> parts_;
    std::vector<int> free_, mined_;  // columns
    Lists boxes_, neighbours_;       // of columns
    std::vector<std::uint8_t> table_;
    int cells_ = 0, width_ = block, highest_number_ = 0;
};

}  // namespace mswp
