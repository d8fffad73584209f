#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace mswp {

// A number of at least zero with the precision of a double and no practical limit on its
// range. It never rounds to zero, so zero still means "impossible".
class BigFloat {
public:
    BigFloat(double value = 0) : digits_(value), scale_(value == 0 ? scale_of_zero : 0) {
        while (digits_ >= step || (digits_ > 0 && digits_ < 1)) normalise();
    }

    friend BigFloat operator*(BigFloat a, const BigFloat& b) {
        a.digits_ *= b.digits_;
        if (a.digits_ == 0) return {};
        a.scale_ += b.scale_;
        a.normalise();
        return a;
    }
    friend BigFloat operator/(BigFloat a, const BigFloat& b) {
        if (a.digits_ == 0) return {};
        a.digits_ /= b.digits_;
        a.scale_ -= b.scale_;
        a.normalise();
        return a;
    }
    BigFloat& operator+=(BigFloat other) {
        if (other.scale_ > scale_) std::swap(*this, other);
        if (other.scale_ == scale_)
            digits_ += other.digits_;
        else if (other.scale_ == scale_ - 1)
            digits_ += other.digits_ / step;
        if (digits_ >= step) normalise();
        return *this;
    }

    friend bool is_zero(const BigFloat& number) { return number.digits_ == 0; }
    friend double log2_of(const BigFloat& number) {
        return std::log2(number.digits_) + static_cast<double>(number.scale_) * step_bits;
    }
    friend double to_double(const BigFloat& number) {
        const auto scale = std::clamp<std::int64_t>(number.scale_, -8, 8);
        return std::ldexp(number.digits_, static_cast<int>(scale) * step_bits);
    }

private:
    static constexpr int step_bits = 256;
    static constexpr double step = 0x1p256;
    static constexpr std::int64_t scale_of_zero = INT64_MIN / 2;

    void normalise() {
        if (digits_ >= step)
            digits_ /= step, ++scale_;
        else if (digits_ < 1)
            digits_ *= step, --scale_;
    }

    // The value is digits_ * step ** scale_, with digits_ zero or in [1, step).
    double digits_;
    std::int64_t scale_;
};

inline bool is_zero(double number) { return number == 0; }
inline double log2_of(double number) { return std::log2(number); }
inline double to_double(double number) { return number; }

}  // namespace mswp
