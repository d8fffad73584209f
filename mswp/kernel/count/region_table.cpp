#include "count/region_table.hpp"

#include <algorithm>
#include <stdexcept>

#include "board/graph.hpp"
#include "count/key_set.hpp"

namespace mswp {
namespace {

// A region that may still grow: its size, and the unread nodes beside it. Bit 0 is the next node.
using Region = std::pair<std::uint64_t, std::uint64_t>;
constexpr int farthest_neighbour = 63;

std::uint64_t later_neighbours(const std::vector<std::vector<int>>& neighbours, int node) {
    std::uint64_t later = 0;
    for (int other : neighbours[node]) {
        if (other >= length(neighbours)) throw std::invalid_argument("a neighbour is not a node");
        if (other <= node) continue;
        if (other - node > farthest_neighbour) throw OverBudget{};
        later |= std::uint64_t{1} << (other - node);
    }
    return later;
}

}  // namespace

// A state lists its regions in ascending order.
Table region_table(const std::vector<std::vector<int>>& neighbours, bool member,
                   const std::vector<int>& sizes, Budget& budget) {
    const int largest = sizes.empty() ? 0 : *std::max_element(sizes.begin(), sizes.end());
    KeySet<std::uint64_t> states, next_states;
    std::vector<std::uint64_t> key;
    std::vector<Region> regions;
    states.add(key);

    const auto successor = [&](std::span<const std::uint64_t> state, bool is_member,
                               std::uint64_t later) {
        regions.clear();
        Region joined{1, later};
        for (std::size_t at = 0; at < state.size(); at += 2) {
            if (is_member && state[at + 1] & 1)
                joined = {joined.first + state[at], joined.second | state[at + 1]};
            else
                regions.emplace_back(state[at], state[at + 1]);
        }
        if (is_member) regions.push_back(joined);
        for (Region& region : regions) region.second >>= 1;
        std::sort(regions.begin(), regions.end());
        key.clear();
        for (const auto& [members, exits] : regions) {
            const int size = static_cast<int>(members);
            if (exits ? size > largest : std::count(sizes.begin(), sizes.end(), size) == 0)
                return none;
            if (exits) key.insert(key.end(), {members, exits});
        }
        return next_states.add(key);
    };

    Table table(neighbours.size());
    for (int node = 0; node < length(neighbours); ++node) {
        const std::uint64_t later = later_neighbours(neighbours, node);
        next_states.clear(states.size());
        for (int number = 0; number < states.size(); ++number) {
            budget.spend(2 + length(states[number]));
            table[node].push_back({successor(states[number], !member, later),
                                   successor(states[number], member, later)});
        }
        std::swap(states, next_states);
    }
    return table;
}

}  // namespace mswp
