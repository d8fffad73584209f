#pragma once

#include "count/automaton.hpp"
#include "count/layered_graph.hpp"

namespace mswp {

// The layered graph of any constraints. Each box is one variable, and is known by its index.
//
// The product of the constraints' automata is explored forwards, and then reduced from the end, as
// a decision diagram is. So the layers run from a component's last variable to its first, and a
// draw, which walks them backwards, decides the variables in their order.
class AutomatonGraph : public LayeredGraph {
public:
    // `components` has the variables in order. False if some component cannot be satisfied.
    bool build(const Problem& problem, const Lists& components, Budget& budget);

private:
    bool add_reduced(std::span<const int> variables, Table product, int first_secret,
                     Budget& budget);
};

}  // namespace mswp
