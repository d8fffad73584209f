#pragma once

#include <cstddef>
#include <unordered_map>
#include <vector>

#include "count/counter.hpp"

namespace mswp {

// Counts the frontier one component at a time, without the total, and remembers each answer by
// the component's shape. Layouts that differ in a few cells meet the same components again.
class Components {
public:
    // What the components that were looked at allow together.
    struct Summary {
        int cells = 0;
        int fewest = 0, most = 0;  // mines
        bool too_wide = false;     // then the bounds mean nothing
    };

    explicit Components(const Graph& graph) : index_(graph.size(), none) {}

    // Proves the cells that are forced without the total.
    Summary prove_forced(Position& position, StopCheck& stop_check);

private:
    // For each clue: its need, how many cells it has, and their indices in the component.
    using Shape = std::vector<int>;
    struct Hash {
        std::size_t operator()(const Shape& shape) const;
    };
    struct Answer {
        std::vector<int> safe{}, mines{};  // indices
        int fewest = 0, most = 0;
        bool too_wide = false;
    };

    void gather(const Position& position, int first);
    bool is_tangled() const;
    const Answer& answer(StopCheck& stop_check);
    Answer count(StopCheck& stop_check);

    std::vector<int> index_;  // of a cell or clue in its component, or `none` if not yet met
    std::vector<int> met_, clues_, cells_, safe_, mines_;
    Shape shape_;
    int open_clues_ = 0;  // the most that waited at once while it was gathered
    std::unordered_map<Shape, Answer, Hash> known_;
    std::size_t stored_ = 0;
    Counter counter_;
};

}  // namespace mswp
