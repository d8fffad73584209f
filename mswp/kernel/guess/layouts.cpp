#include "guess/layouts.hpp"

#include <algorithm>

namespace mswp {

void Layouts::list(const Position& position, const Counter& counter, std::span<const int> cells,
                   int mines, Budget& budget) {
    const Frontier& frontier = counter.frontier();
    const auto column_of = [&](int cell) {
        const auto found = std::lower_bound(cells.begin(), cells.end(), cell);
        return found != cells.end() && *found == cell ? static_cast<int>(found - cells.begin())
                                                      : none;
    };
    layered_ = &counter.layered();
    budget_ = &budget;
    cells_ = length(cells);
    width_ = (cells_ + block - 1) / block * block;

    highest_number_ = 0;
    free_.clear();
    neighbours_.clear();
    for (int column = 0; column < cells_; ++column) {
        if (frontier.box_of(cells[column]) == none) free_.push_back(column);
        for (int other : position.graph()[cells[column]])
            if (position.is_unknown(other)) neighbours_.add(column_of(other));
        neighbours_.end_list();
        highest_number_ = std::max(highest_number_, std::min(length(neighbours_[column]), mines));
    }
    boxes_.clear();
    for (int box = 0; box < frontier.boxes(); ++box) {
        for (int cell : frontier.cells_of(box)) boxes_.add(column_of(cell));
        boxes_.end_list();
    }
    parts_.clear();
    int fewest = 0, most = length(free_);
    for (const auto& component : layered_->components()) {
        if (boxes_[layered_->layers()[component.first_layer].box][0] == none) continue;
        parts_.push_back({component, fewest, most});
        fewest += layered_->nodes()[component.sink].fewest;
        most += layered_->nodes()[component.sink].most;
    }

    table_.clear();
    mined_.clear();
    fill_part(length(parts_) - 1, mines);
}

template <class Then>
void Layouts::choose(std::span<const int> columns, int mines, const Then& then) {
    if (mines == 0) return then();
    for (int first = 0; first + mines <= length(columns); ++first) {
        mined_.push_back(columns[first]);
        choose(columns.subspan(first + 1), mines - 1, then);
        mined_.pop_back();
    }
}

void Layouts::fill_part(int part, int mines) {
    if (part < 0) return choose(free_, mines, [&] { add_row(); });
    const auto& component = parts_[part].component;
    fill_layer(part, component.end_layer - 1, component.sink, mines);
}

// Walks the layered graph backwards, because every node can be reached from the root.
void Layouts::fill_layer(int part, int layer, int node, int mines) {
    const auto& [component, fewest_before, most_before] = parts_[part];
    const auto& here = layered_->nodes()[node];
    if (mines < here.fewest + fewest_before || mines > here.most + most_before) return;
    if (node == component.root) return fill_part(part - 1, mines);
    const auto edges = layered_->edges(layered_->layers()[layer]);
    budget_->spend(length(edges));
    for (const auto& edge : edges)
        if (edge.to == node)
            choose(boxes_[layered_->layers()[layer].box], edge.mines,
                   [&] { fill_layer(part, layer - 1, edge.from, mines - edge.mines); });
}

void Layouts::add_row() {
    budget_->spend(width_ / block + length(mined_));
    table_.resize(table_.size() + width_);
    std::uint8_t* const row = &table_[table_.size() - width_];
    for (int column : mined_)
        for (int other : neighbours_[column]) ++row[other];
    for (int column : mined_) row[column] = mine;
    std::fill(row + cells_, row + width_, mine);
}

}  // namespace mswp
