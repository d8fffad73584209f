#pragma once

#include "search/cdcl.hpp"

namespace mswp {

// A graph whose nodes are members if their literals are true. Connected ones form a region.
class MemberGraph {
public:
    MemberGraph(std::vector<Literal> members, std::vector<std::vector<int>> neighbours);

    // Lazy checks: the members are one region; each region has an allowed size; the regions that
    // hold any of the `touching` nodes have an allowed size together. `allowed` is ascending.
    bool may_be_connected(const Cdcl& solver, Clause& conflict);
    bool each_size_may_fit(const Cdcl& solver, std::span<const int> allowed, Clause& conflict);
    bool size_may_fit(const Cdcl& solver, std::span<const int> touching,
                      std::span<const int> allowed, Clause& conflict);

    // The edges that the checks have looked at since the last call.
    std::int64_t take_work();

private:
    template <class Test>
    void flood(std::span<const int> starts, int most, Test passes);
    bool is_met(int node) const { return met_in_[node] == floods_; }

    std::vector<Literal> members_;
    std::vector<std::vector<int>> neighbours_;
    // What the last flood found: the nodes that pass, nearest first, and those that border them.
    std::vector<int> inside_, border_;
    std::vector<int> region_;
    std::vector<std::int64_t> met_in_;
    std::vector<char> is_done_;
    std::int64_t floods_ = 0, work_ = 0;
};

}  // namespace mswp
