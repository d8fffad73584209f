#include <bit>

#include "guess/network.hpp"

namespace mswp {
namespace {

constexpr float numbers[] = {
#include "guess/weights.inc"
};

}  // namespace

constinit const Weights trained_weights = std::bit_cast<Weights>(numbers);

}  // namespace mswp
