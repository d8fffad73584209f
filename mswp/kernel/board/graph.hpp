#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace mswp {

// What a hidden cell shows, and the answer when there is no cell to name.
inline constexpr int none = -1;

template <class Container>
int length(const Container& items) {
    return static_cast<int>(items.size());
}

// Many short lists in one block of memory.
class Lists {
public:
    int size() const { return length(starts_) - 1; }
    std::span<const int> operator[](int list) const {
        return {items_.data() + starts_[list], items_.data() + starts_[list + 1]};
    }

    void clear() {
        items_.clear();
        starts_.resize(1);
    }
    void add(int item) { items_.push_back(item); }
    void end_list() { starts_.push_back(length(items_)); }

    // Becomes the lists that say, for each item below `items`, which of `lists` hold it.
    void invert(const Lists& lists, int items);
    // Becomes `lists` lists, with each of the items in the list `list_of[item]`.
    void group(std::span<const int> items, std::span<const int> list_of, int lists);

private:
    std::vector<int> items_;
    std::vector<int> starts_{0};
};

// An undirected graph without loops on the cells 0 to size() - 1. Neighbours are kept in
// ascending order, so that no result depends on the order in which they were given.
class Graph {
public:
    explicit Graph(const std::vector<std::vector<int>>& neighbours);

    int size() const { return neighbours_.size(); }
    std::span<const int> operator[](int cell) const { return neighbours_[cell]; }
    int degree(int cell) const { return length(neighbours_[cell]); }
    // Tells graphs apart.
    std::uint64_t hash() const { return hash_; }

    void check_cell(int cell) const;
    void check_total(int total) const;

private:
    Lists neighbours_;
    std::uint64_t hash_ = 0;
};

}  // namespace mswp
