#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "board/graph.hpp"
#include "board/hash.hpp"

namespace mswp {

// Numbers distinct sequences of words in the order in which they are first added.
template <class Word>
class KeySet {
public:
    KeySet() { clear(0); }

    int size() const { return length(starts_) - 1; }
    std::span<const Word> operator[](int number) const {
        return {words_.data() + starts_[number], words_.data() + starts_[number + 1]};
    }

    // `expected` keys then fit without the table growing.
    void clear(std::size_t expected) {
        words_.clear();
        starts_.assign(1, 0);
        resize_table(std::bit_ceil(2 * expected + 8));
    }
    int add(std::span<const Word> key) {
        int& entry = table_[slot_of(key)];
        if (entry != none) return entry;
        entry = size();
        for (Word word : key) words_.push_back(word);
        starts_.push_back(length(words_));
        if (2 * starts_.size() > table_.size()) resize_table(4 * table_.size());
        return size() - 1;
    }

private:
    bool holds(int number, std::span<const Word> key) const {
        const auto known = (*this)[number];
        if (known.size() != key.size()) return false;
        for (std::size_t index = 0; index < key.size(); ++index)
            if (known[index] != key[index]) return false;
        return true;
    }
    std::size_t slot_of(std::span<const Word> key) const {
        std::uint64_t hash = key.size();
        for (Word word : key) hash = (std::rotl(hash, 29) ^ word) * golden_gamma;
        std::size_t slot = (hash ^ hash >> 32) * golden_gamma >> shift_;
        while (table_[slot] != none && !holds(table_[slot], key))
            slot = (slot + 1) & (table_.size() - 1);
        return slot;
    }
    void resize_table(std::uint64_t slots) {
        table_.assign(slots, none);
        shift_ = std::countl_zero(slots) + 1;
        for (int number = 0; number < size(); ++number) table_[slot_of((*this)[number])] = number;
    }

    std::vector<Word> words_;
    std::vector<int> starts_, table_;
    int shift_ = 0;
};

}  // namespace mswp
