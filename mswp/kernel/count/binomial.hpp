#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <type_traits>
#include <vector>

namespace mswp {

inline constexpr int pascal_rows = 33;

// pascal[n][k] is n choose k, and 0 for k above n.
inline constexpr auto pascal = [] {
    std::array<std::array<double, pascal_rows>, pascal_rows> rows{};
    for (int n = 0; n < pascal_rows; ++n) {
        rows[n][0] = 1;
        for (int k = 1; k <= n; ++k) rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
    }
    return rows;
}();

// n choose k, for k up to `most`. It may use `row` to hold them.
template <class Real>
const Real* binomials(std::vector<Real>& row, int n, int most) {
    if constexpr (std::is_same_v<Real, double>)
        if (n < pascal_rows) return pascal[n].data();
    if (static_cast<int>(row.size()) <= most) row.resize(most + 1);
    row[0] = 1;
    for (int k = 1; k <= most; ++k)
        row[k] = n < pascal_rows ? Real(pascal[n][k]) : row[k - 1] * Real((n - k + 1.0) / k);
    return row.data();
}

// Good to about five decimal places.
inline double log2_binomial(int n, int k) {
    if (n < pascal_rows) return std::log2(pascal[n][k]);
    const auto log_factorial = [](double m) {
        if (m < 2) return 0.0;
        return (m + 0.5) * std::log(m) - m + 0.918938533204673 +
               (1 / 12.0 - (1 / 360.0 - 1 / (1260 * m * m)) / (m * m)) / m;
    };
    return (log_factorial(n) - log_factorial(k) - log_factorial(n - k)) * std::numbers::log2e;
}

}  // namespace mswp
