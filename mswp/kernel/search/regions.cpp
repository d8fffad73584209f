#include "search/regions.hpp"

#include <algorithm>
#include <utility>

#include "board/graph.hpp"

namespace mswp {

MemberGraph::MemberGraph(std::vector<Literal> members, std::vector<std::vector<int>> neighbours)
    : members_(std::move(members)), neighbours_(std::move(neighbours)), met_in_(members_.size()) {}

std::int64_t MemberGraph::take_work() { return std::exchange(work_, 0); }

// Breadth first, until at least `most` nodes are inside.
template <class Test>
void MemberGraph::flood(std::span<const int> starts, int most, Test passes) {
    ++floods_;
    inside_.clear();
    border_.clear();
    const auto meet = [&](std::span<const int> nodes) {
        work_ += length(nodes);
        for (int node : nodes)
            if (std::exchange(met_in_[node], floods_) != floods_)
                (passes(node) ? inside_ : border_).push_back(node);
    };
    meet(starts);
    for (int next = 0; next < length(inside_) && length(inside_) < most; ++next)
        meet(neighbours_[inside_[next]]);
}

// The conflict has two members, and a minimal wall of other nodes between them.
bool MemberGraph::may_be_connected(const Cdcl& solver, Clause& conflict) {
    const int size = length(members_);
    work_ += size;
    int first = size - 1;  // nodes that are always members come last
    while (first >= 0 && !solver.is_true(members_[first])) --first;
    if (first < 0) return true;
    flood({&first, 1}, size, [&](int node) { return !solver.is_false(members_[node]); });
    for (int other = 0; other < first; ++other) {
        if (is_met(other) || !solver.is_true(members_[other])) continue;
        is_done_.assign(size, false);
        for (int node : border_) is_done_[node] = true;
        flood({&other, 1}, size, [&](int node) { return !is_done_[node]; });
        conflict = {negated(members_[first]), negated(members_[other])};
        for (int node : border_) conflict.push_back(members_[node]);
        return false;
    }
    return true;
}

bool MemberGraph::each_size_may_fit(const Cdcl& solver, std::span<const int> allowed,
                                    Clause& conflict) {
    work_ += length(members_);
    is_done_.assign(members_.size(), false);
    for (int node = 0; node < length(members_); ++node) {
        if (is_done_[node] || !solver.is_true(members_[node])) continue;
        if (!size_may_fit(solver, {&node, 1}, allowed, conflict)) {
            conflict.push_back(negated(members_[node]));
            return false;
        }
        for (int member : region_) is_done_[member] = true;
    }
    return true;
}

// The conflict has the members that rule out the smaller sizes, and the wall that rules out the
// larger ones.
bool MemberGraph::size_may_fit(const Cdcl& solver, std::span<const int> touching,
                               std::span<const int> allowed, Clause& conflict) {
    flood(touching, length(members_), [&](int node) { return solver.is_true(members_[node]); });
    region_.swap(inside_);
    const auto larger = std::lower_bound(allowed.begin(), allowed.end(), length(region_));
    if (larger != allowed.end()) {
        flood(touching, *larger, [&](int node) { return !solver.is_false(members_[node]); });
        if (length(inside_) >= *larger) return true;
        for (int node : border_) conflict.push_back(members_[node]);
    }
    if (larger != allowed.begin())
        for (int node : std::span(region_).first(larger[-1] + 1))
            conflict.push_back(negated(members_[node]));
    return false;
}

}  // namespace mswp
