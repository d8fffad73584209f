#include "board/graph.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <string>

#include "board/hash.hpp"

namespace mswp {

void Lists::invert(const Lists& lists, int items) {
    starts_.assign(items + 2, 0);
    for (int item : lists.items_) ++starts_[item + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(lists.items_.size());
    for (int list = 0; list < lists.size(); ++list)
        for (int item : lists[list]) items_[starts_[item + 1]++] = list;
    starts_.pop_back();
}

void Lists::group(std::span<const int> items, std::span<const int> list_of, int lists) {
    starts_.assign(lists + 2, 0);
    for (int item : items) ++starts_[list_of[item] + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(items.size());
    for (int item : items) items_[starts_[list_of[item] + 1]++] = item;
    starts_.pop_back();
}

Graph::Graph(const std::vector<std::vector<int>>& neighbours) {
    const int cells = length(neighbours);
    Lists given;
    for (int cell = 0; cell < cells; ++cell) {
        for (int other : neighbours[cell]) {
            if (other < 0 || other >= cells || other == cell)
                throw std::invalid_argument("cell " + std::to_string(cell) +
                                            " cannot have the neighbour " + std::to_string(other));
            given.add(other);
        }
        given.end_list();
    }
    // Inverting sorts the lists, and inverting again changes nothing if the edges are mutual.
    neighbours_.invert(given, cells);
    given.invert(neighbours_, cells);
    for (int cell = 0; cell < cells; ++cell) {
        const auto around = given[cell];
        if (std::adjacent_find(around.begin(), around.end()) != around.end())
            throw std::invalid_argument("cell " + std::to_string(cell) + " repeats a neighbour");
        const auto listed = neighbours_[cell];
        if (!std::equal(around.begin(), around.end(), listed.begin(), listed.end()))
            throw std::invalid_argument("an edge of cell " + std::to_string(cell) +
                                        " is listed at one end only");
        hash_ = hash64(~hash_);
        for (int other : around) hash_ = hash64(hash_ + other);
    }
}

void Graph::check_cell(int cell) const {
    if (cell < 0 || cell >= size())
        throw std::invalid_argument("there is no cell " + std::to_string(cell));
}

void Graph::check_total(int total) const {
    if (total < 0 || total > size())
        throw std::invalid_argument(std::to_string(size()) + " cells cannot hold " +
                                    std::to_string(total) + " mines");
}

}  // namespace mswp
