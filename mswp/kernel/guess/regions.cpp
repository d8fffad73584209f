#include "guess/regions.hpp"

namespace mswp {

void Regions::build(const Position& position, const Counter& counter) {
    const Frontier& frontier = counter.frontier();
    const LayeredGraph& layered = counter.layered();
    region_of_.assign(position.graph().size(), none);
    clue_seen_.assign(position.graph().size(), false);
    regions_.clear();
    for (int cell = 0; cell < position.graph().size(); ++cell)
        if (position.is_unknown(cell) && region_of_[cell] == none) flood(position, frontier, cell);

    for (int index = 0; index < length(layered.components()); ++index) {
        const auto& component = layered.components()[index];
        const int box = layered.layers()[component.first_layer].box;
        Region& region = regions_[region_of_[frontier.cells_of(box)[0]]];
        region.fewest += layered.nodes()[component.sink].fewest;
        region.most += layered.nodes()[component.sink].most;
        region.log2_layouts += counter.log2_ways(index);
    }

    games_.clear();
    Game rest{position.mines_left(), position.unknown_cells(), counter.shares().log2_layouts};
    for (Region& region : regions_) {
        if (region.free_cells > 0 || region.fewest < region.most) continue;
        region.game = length(games_);
        games_.push_back({region.most, region.cells, region.log2_layouts, region.is_blind});
        rest.mines -= region.most;
        rest.cells -= region.cells;
        rest.log2_layouts -= region.log2_layouts;
    }
    for (Region& region : regions_)
        if (region.game == none) {
            region.game = length(games_);
            rest.is_blind &= region.is_blind;
        }
    if (rest.cells > 0) games_.push_back(rest);
}

void Regions::flood(const Position& position, const Frontier& frontier, int start) {
    const int index = length(regions_);
    const auto reach = [&](int cell) {
        if (!position.is_unknown(cell) || region_of_[cell] != none) return;
        region_of_[cell] = index;
        queue_.push_back(cell);
    };
    Region region;
    queue_.clear();
    for (reach(start); region.cells < length(queue_); ++region.cells) {
        const int cell = queue_[region.cells];
        region.free_cells += frontier.box_of(cell) == none;
        region.is_blind &=
            position.unknown_around(cell) == 0 && frontier.box_of(cell) == frontier.box_of(start);
        for (int other : position.graph()[cell]) {
            reach(other);
            if (position.state(other) != State::shown || clue_seen_[other]) continue;
            clue_seen_[other] = true;
            for (int fellow : position.graph()[other]) reach(fellow);
        }
    }
    regions_.push_back(region);
}

std::vector<int> Regions::cells_of(int game) const {
    std::vector<int> cells;
    for (int cell = 0; cell < length(region_of_); ++cell)
        if (region_of_[cell] != none && of(cell).game == game) cells.push_back(cell);
    return cells;
}

}  // namespace mswp
