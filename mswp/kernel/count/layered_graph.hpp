#pragma once

#include <span>
#include <vector>

namespace mswp {

// Every way to satisfy some constraints, as paths through layers of nodes. A layer decides how
// many mines one box holds, and a node stands for all partial layouts that have the same
// completions, so layouts are never enumerated. PackedGraph and AutomatonGraph build one.
class LayeredGraph {
public:
    struct Node {
        int fewest, most;  // mines placed in this component on the way here
        int offset;        // where its weights start: one for each such number of mines
        int width() const { return most - fewest + 1; }
    };
    struct Edge {
        int from, to, mines;
    };
    // Its edges lead from the nodes [first_source, first_node) to [first_node, end_node).
    struct Layer {
        int box, size, most_mines;
        int first_source, first_node, end_node;
        int first_edge, end_edge;
        // The box is one secret. An edge's `mines` is then its value, and adds to no total.
        bool is_secret = false;

        int added_by(const Edge& edge) const { return is_secret ? 0 : edge.mines; }
    };
    struct Component {
        int first_layer, end_layer;
        int root, sink;
    };

    const std::vector<Component>& components() const { return components_; }
    const std::vector<Layer>& layers() const { return layers_; }
    const std::vector<Node>& nodes() const { return nodes_; }
    std::span<const Edge> edges(const Layer& layer) const {
        return {edges_.data() + layer.first_edge, edges_.data() + layer.end_edge};
    }
    int weights() const { return weights_; }
    // The cells and secrets in all boxes.
    int variables() const { return variables_; }
    // Whether each layer's edges are in the order of their targets.
    bool is_sorted() const { return is_sorted_; }

protected:
    std::vector<Component> components_;
    std::vector<Layer> layers_;
    std::vector<Node> nodes_;
    std::vector<Edge> edges_;
    int weights_ = 0, variables_ = 0;
    bool is_sorted_ = false;
};

}  // namespace mswp
