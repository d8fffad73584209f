#include "count/path_counter.hpp"

#include <algorithm>
#include <utility>

#include "count/big_float.hpp"
#include "count/binomial.hpp"

namespace mswp {
namespace {

// Joining stores next to nothing, so its steps count for less than those of a sweep.
constexpr int join_steps_per_work = 32;

// Doubles reach 2 ** 1023 and 2 ** -1022; the rest is room for factors such as a box's size.
constexpr double safe_exponent = 960;

// True only if no weight can overflow or underflow.
bool fits_doubles(const LayeredGraph& layered, const Prior& prior) {
    const int cells = layered.variables(), free = prior.free_cells;
    if (prior.mines && cells + free < safe_exponent) return true;
    int spread = 0;
    for (const auto& component : layered.components())
        spread += layered.nodes()[component.sink].width() - 1;
    const double factor_per_mine = prior.mines ? free + 1 : prior.density / (1 - prior.density);
    return cells + (spread + 1) * std::abs(std::log2(factor_per_mine)) < safe_exponent;
}

template <class Real>
Share share_of(const Real& mined, const Real& clear) {
    Real all = mined;
    all += clear;
    return {is_zero(all) ? 0 : to_double(mined / all), !is_zero(mined), !is_zero(clear)};
}

// An index below `size`, with a chance in proportion to its weight. Never one of weight zero.
template <class Weight>
int pick(int size, const Fractions& rng, Weight weight) {
    decltype(weight(0)) all = 0;
    for (int index = 0; index < size; ++index) all += weight(index);
    double left = rng();
    int picked = none;
    for (int index = 0; index < size && left >= 0; ++index)
        if (const auto own = weight(index); !is_zero(own)) {
            picked = index;
            left -= to_double(own / all);
        }
    return picked;
}

}  // namespace

template <class Real>
bool PathCounter<Real>::count(const LayeredGraph& layered, int first_new_layer, const Prior& prior,
                              Budget& budget, Shares& shares) {
    layered_ = &layered;
    sweep_forwards(first_new_layer, budget);
    const int components = length(groups_);
    if (prior.mines) {
        const int all = join(0, components, budget);
        rest_.assign(ways_.size(), 0);
        if (!count_free_cells(groups_[all], prior, shares)) return false;
        for (int group = all; group >= components; --group) hand_down(groups_[group], budget);
    } else {
        const Real odds = Real(prior.density) / Real(1 - prior.density);
        rest_.assign(ways_.size(), 1);
        for (const Group& group : groups_)
            for (int k = 1; k < group.width; ++k)
                rest_[group.offset + k] = rest_[group.offset + k - 1] * odds;
        for (int k = 0; k < length(prior.held); ++k)
            rest_[k] = is_zero(ways_[k]) ? 0 : Real(prior.held[k]) / ways_[k];
        shares.free = {prior.density, true, true};
    }
    shares.boxes.resize(layered.layers().size());
    for (int component = 0; component < components; ++component)
        sweep_backwards(component, budget, shares);
    return true;
}

template <class Real>
void PathCounter<Real>::sweep_forwards(int first_layer, Budget& budget) {
    const auto& nodes = layered_->nodes();
    const auto& layers = layered_->layers();
    forward_.resize(first_layer == 0 ? 0 : nodes[layers[first_layer].first_node].offset);
    forward_.resize(layered_->weights(), 0);
    for (const auto& component : layered_->components()) forward_[nodes[component.root].offset] = 1;
    for (const auto& layer : std::span(layers).subspan(first_layer)) {
        budget.tick(layer.end_edge - layer.first_edge);
        const Real* row = binomials(binomials_, layer.size, layer.most_mines);
        for (const auto& edge : layered_->edges(layer)) {
            const auto from = nodes[edge.from], to = nodes[edge.to];
            const Real* source = &forward_[from.offset];
            Real* target = &forward_[to.offset + from.fewest + layer.added_by(edge) - to.fewest];
            const Real choices = row[edge.mines];
            for (int k = 0; k < from.width(); ++k) target[k] += source[k] * choices;
        }
    }
    groups_.clear();
    ways_.clear();
    for (const auto& component : layered_->components()) {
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
bool PathCounter<Real>::count_free_cells(const Group& all, const Prior& prior, Shares& shares) {
    const int cells = prior.free_cells, spare = *prior.mines - all.fewest;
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
    const auto& nodes = layered_->nodes();
    const auto& span = layered_->components()[component];
    const auto rest = rest_.begin() + groups_[component].offset;
    later_.assign(rest, rest + groups_[component].width);
    for (int index = span.end_layer - 1; index >= span.first_layer; --index) {
        const auto& layer = layered_->layers()[index];
        const int size = layer.size;
        const int earlier_start = nodes[layer.first_source].offset;
        const int later_start = nodes[layer.first_node].offset;
        budget.tick(later_start - earlier_start);
        const Real* row = binomials(binomials_, size, layer.most_mines);
        earlier_.assign(later_start - earlier_start, 0);
        Real mined = 0, clear = 0;
        for (const auto& edge : layered_->edges(layer)) {
            const auto from = nodes[edge.from], to = nodes[edge.to];
            const Real* before = &forward_[from.offset];
            const Real* after =
                &later_[to.offset - later_start + from.fewest + layer.added_by(edge) - to.fewest];
            Real* target = &earlier_[from.offset - earlier_start];
            const Real choices = row[edge.mines];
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

template <class Real>
void PathCounter<Real>::draw(const Fractions& rng, std::vector<int>& mines_by_box) const {
    mines_by_box.resize(layered_->layers().size());
    const Group& all = groups_.back();
    const int extra =
        pick(all.width, rng, [&](int k) { return ways_[all.offset + k] * rest_[all.offset + k]; });
    if (!mines_by_box.empty()) draw_group(length(groups_) - 1, extra, rng, mines_by_box);
}

template <class Real>
void PathCounter<Real>::draw_group(int group, int extra, const Fractions& rng,
                                   std::vector<int>& mines_by_box) const {
    const Group& both = groups_[group];
    if (both.left == none) return draw_path(group, both.fewest + extra, rng, mines_by_box);
    const Group a = groups_[both.left], b = groups_[both.right];
    const int low = std::max(0, extra - b.width + 1), high = std::min(extra, a.width - 1);
    const int left = low + pick(high - low + 1, rng, [&](int k) {
                         return ways_[a.offset + low + k] * ways_[b.offset + extra - low - k];
                     });
    draw_group(both.left, left, rng, mines_by_box);
    draw_group(both.right, extra - left, rng, mines_by_box);
}

// Walks the forward sweep backwards.
template <class Real>
void PathCounter<Real>::draw_path(int component, int mines, const Fractions& rng,
                                  std::vector<int>& mines_by_box) const {
    const auto& span = layered_->components()[component];
    std::vector<Real> spare;
    std::vector<LayeredGraph::Edge> arriving;
    for (int index = span.end_layer - 1, node = span.sink; index >= span.first_layer; --index) {
        const auto& layer = layered_->layers()[index];
        const Real* row = binomials(spare, layer.size, layer.most_mines);
        arriving.clear();
        auto edges = layered_->edges(layer);
        if (layered_->is_sorted()) {
            const auto [first, last] =
                std::equal_range(edges.begin(), edges.end(), LayeredGraph::Edge{0, node, 0},
                                 [](const auto& a, const auto& b) { return a.to < b.to; });
            edges = edges.subspan(first - edges.begin(), last - first);
        }
        for (const auto& edge : edges)
            if (edge.to == node) arriving.push_back(edge);
        const auto taken = arriving[pick(length(arriving), rng, [&](int k) -> Real {
            const auto from = layered_->nodes()[arriving[k].from];
            const int before = mines - layer.added_by(arriving[k]);
            if (before < from.fewest || before > from.most) return 0;
            return forward_[from.offset + before - from.fewest] * row[arriving[k].mines];
        })];
        mines_by_box[layer.box] = taken.mines;
        mines -= layer.added_by(taken);
        node = taken.from;
    }
}

bool AdaptivePathCounter::count(const LayeredGraph& layered, int first_new_layer,
                                const Prior& prior, Budget& budget, Shares& shares) {
    const bool used_doubles = std::exchange(uses_doubles_, fits_doubles(layered, prior));
    if (used_doubles != uses_doubles_) first_new_layer = 0;
    return uses_doubles_ ? doubles_.count(layered, first_new_layer, prior, budget, shares)
                         : big_floats_.count(layered, first_new_layer, prior, budget, shares);
}

template class PathCounter<double>;
template class PathCounter<BigFloat>;

}  // namespace mswp
