#include "guess/network.hpp"

namespace mswp {

const Weights trained_weights = [] {
    using namespace feature;
    Weights w{};
    w.glance.linear[safety_gap] = w.rank.linear[safety_gap] = 1;
    w.glance.linear[lowest_number_chance] = 0.1;
    w.glance.linear[swap_side] = w.rank.linear[swap_side] = 0.5;
    w.glance.linear[swap_witness] = w.rank.linear[swap_witness] = 0.5;
    w.rank.linear[stuck_risk] = w.rank.linear[idle_risk] = -0.8;
    w.rank.linear[stuck_second_risk] = -0.2;
    w.rank.linear[one_live] = 0.03;
    w.rank.linear[is_dead] = -0.1;
    return w;
}();

}  // namespace mswp
