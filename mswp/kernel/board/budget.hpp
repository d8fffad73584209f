#pragma once

#include <cstdint>
#include <functional>

namespace mswp {

struct OverBudget {
    const char* what() const { return "the position is too wide to count"; }
};
struct Stopped {};

// Asks its owner now and then whether to stop, and throws Stopped if so.
class StopCheck {
public:
    StopCheck() = default;
    explicit StopCheck(std::function<bool()> should_stop) : should_stop_(std::move(should_stop)) {}

    void tick(std::int64_t work) {
        if ((until_next_look_ -= work) < 0) look();
    }
    void look() {
        work_ = work();
        until_next_look_ = work_between_looks;
        if (should_stop_ && should_stop_()) throw Stopped{};
    }
    // All that was ticked.
    std::int64_t work() const { return work_ + work_between_looks - until_next_look_; }

private:
    static constexpr std::int64_t work_between_looks = 1 << 16;

    std::function<bool()> should_stop_;
    std::int64_t work_ = 0, until_next_look_ = work_between_looks;
};

// An allowance of work. It counts steps, not seconds, so that results repeat on any machine.
class Budget {
public:
    Budget(std::int64_t work, StopCheck& stop_check) : left_(work), stop_check_(stop_check) {}

    void spend(std::int64_t work) {
        if ((left_ -= work) < 0) throw OverBudget{};
        stop_check_.tick(work);
    }
    // Work that the allowance does not cover, but that can be stopped.
    void tick(std::int64_t work) { stop_check_.tick(work); }

private:
    std::int64_t left_;
    StopCheck& stop_check_;
};

}  // namespace mswp
