#include "count/path_counter.hpp"

#include <algorithm>

#include "count/big_float.hpp"
#include "count/binomial.hpp"

namespace mswp {
namespace {

// Joining stores next to nothing, so its steps count for less than those of a sweep.
constexpr int join_steps_per_work = 32;

template <class Real>
Share share_of(const Real& mined, const Real& clear) {
    Real all = mined;
    all += clear;
    return {is_zero(all) ? 0 : to_double(mined / all), !is_zero(mined), !is_zero(clear)};
}

}  // namespace

template <class Real>
bool PathCounter<Real>::count(const Frontier& frontier, const Diagram& diagram, const Prior& prior,
                              Budget& budget, Shares& shares) {
    frontier_ = &frontier;
    diagram_ = &diagram;
    sweep_forwards(budget);
    const int components = length(groups_);
    if (prior.mines) {
        const int all = join(0, components, budget);
        rest_.assign(ways_.size(), 0);
        if (!count_free_cells(groups_[all], *prior.mines, shares)) return false;
        for (int group = all; group >= components; --group) hand_down(groups_[group], budget);
    } else {
        const Real odds = Real(prior.density) / Real(1 - prior.density);
        rest_.assign(ways_.size(), 1);
        for (const Group& group : groups_)
            for (int k = 1; k < group.width; ++k)
                rest_[group.offset + k] = rest_[group.offset + k - 1] * odds;
        shares.free = {prior.density, true, true};
    }
    shares.boxes.resize(frontier.boxes());
    for (int component = 0; component < components; ++component)
        sweep_backwards(component, budget, shares);
    return true;
}

template <class Real>
void PathCounter<Real>::sweep_forwards(Budget& budget) {
    const auto& nodes = diagram_->nodes();
    forward_.assign(diagram_->weights(), 0);
    groups_.clear();
    ways_.clear();
    for (const auto& component : diagram_->components()) {
        forward_[nodes[component.root].offset] = 1;
        for (int index = component.first_layer; index < component.end_layer; ++index) {
            const auto& layer = diagram_->layers()[index];
            budget.tick(layer.end_edge - layer.first_edge);
            fill_binomials(binomials_, frontier_->size_of(layer.box), layer.most_mines);
            for (const auto& edge : diagram_->edges(layer)) {
                const auto from = nodes[edge.from], to = nodes[edge.to];
                const Real* source = &forward_[from.offset];
                Real* target = &forward_[to.offset + from.fewest + edge.mines - to.fewest];
                const Real choices = binomials_[edge.mines];
                for (int k = 0; k < from.width(); ++k) target[k] += source[k] * choices;
            }
        }
        const auto sink = nodes[component.sink];
        groups_.push_back({sink.fewest, sink.width(), length(ways_)});
        for (int k = 0; k < sink.width(); ++k) ways_.push_back(forward_[sink.offset + k]);
    }
}

// Joining by halves keeps the memory near linear in the number of components.
template <class Real>
int PathCounter<Real>::join(int first, int end, Budget& budget) {
    if (end - first == 1) return first;
    if (end == first) {
        groups_.push_back({0, 1, length(ways_)});
        ways_.push_back(1);
        return length(groups_) - 1;
    }
    const int middle = (first + end) / 2;
    const int left = join(first, middle, budget), right = join(middle, end, budget);
    const Group a = groups_[left], b = groups_[right];
    const Group both{a.fewest + b.fewest, a.width + b.width - 1, length(ways_), left, right};
    ways_.resize(ways_.size() + both.width, 0);
    for (int i = 0; i < a.width; ++i) {
        budget.spend(b.width / join_steps_per_work);
        for (int k = 0; k < b.width; ++k)
            ways_[both.offset + i + k] += ways_[a.offset + i] * ways_[b.offset + k];
    }
    groups_.push_back(both);
    return length(groups_) - 1;
}

// The free cells take the mines that the frontier leaves. Their ways are scaled to start at 1.
template <class Real>
bool PathCounter<Real>::count_free_cells(const Group& all, int mines, Shares& shares) {
    const int cells = frontier_->free_cells(), spare = mines - all.fewest;
    const int fewest = std::max(0, spare - all.width + 1), most = std::min(cells, spare);
    Real ways = 1, layouts = 0, mined = 0, clear = 0;
    for (int held = fewest; held <= most; ++held) {
        const int index = all.offset + spare - held;
        rest_[index] = ways;
        const Real weight = ways * ways_[index];
        layouts += weight;
        mined += weight * Real(held);
        clear += weight * Real(cells - held);
        ways = ways * Real((cells - held) / (held + 1.0));
    }
    if (is_zero(layouts)) return false;
    shares.free = share_of(mined, clear);
    shares.log2_layouts = log2_of(layouts) + log2_binomial(cells, fewest);
    return true;
}

template <class Real>
void PathCounter<Real>::hand_down(const Group& group, Budget& budget) {
    if (group.left == none) return;
    const Group a = groups_[group.left], b = groups_[group.right];
    for (int i = 0; i < a.width; ++i) {
        budget.tick(b.width);
        for (int k = 0; k < b.width; ++k) {
            const Real outside = rest_[group.offset + i + k];
            rest_[a.offset + i] += outside * ways_[b.offset + k];
            rest_[b.offset + k] += outside * ways_[a.offset + i];
        }
    }
}

template <class Real>
void PathCounter<Real>::sweep_backwards(int component, Budget& budget, Shares& shares) {
    const auto& nodes = diagram_->nodes();
    const auto& span = diagram_->components()[component];
    const auto rest = rest_.begin() + groups_[component].offset;
    later_.assign(rest, rest + groups_[component].width);
    for (int index = span.end_layer - 1; index >= span.first_layer; --index) {
        const auto& layer = diagram_->layers()[index];
        const int size = frontier_->size_of(layer.box);
        const int earlier_start = nodes[layer.first_source].offset;
        const int later_start = nodes[layer.first_node].offset;
        budget.tick(later_start - earlier_start);
        fill_binomials(binomials_, size, layer.most_mines);
        earlier_.assign(later_start - earlier_start, 0);
        Real mined = 0, clear = 0;
        for (const auto& edge : diagram_->edges(layer)) {
            const auto from = nodes[edge.from], to = nodes[edge.to];
            const Real* before = &forward_[from.offset];
            const Real* after =
                &later_[to.offset - later_start + from.fewest + edge.mines - to.fewest];
            Real* target = &earlier_[from.offset - earlier_start];
            const Real choices = binomials_[edge.mines];
            Real through = 0;
            for (int k = 0; k < from.width(); ++k) {
                const Real onward = after[k] * choices;
                target[k] += onward;
                through += before[k] * onward;
            }
            mined += through * Real(edge.mines);
            clear += through * Real(size - edge.mines);
        }
        shares.boxes[layer.box] = share_of(mined, clear);
        later_.swap(earlier_);
    }
}

template class PathCounter<double>;
template class PathCounter<BigFloat>;

}  // namespace mswp
