#pragma once

// Winograd's minimal filters for three taps, in one dimension. `kTile` outputs are
// output(kScales * weights(taps) * input(window)), where the products are elementwise over `kSide` values.

#include <array>
#include <numbers>

#include "kernels/simd.h"

namespace tw::kernels::winograd {

template <int Size>
using Vectors = std::array<Floats, Size>;

template <auto Factor>
TW_INLINE Floats plusTimes(Floats sum, Floats value) {
  return multiplyAdd(splat<Factor>(), value, sum);
}

/// Interpolates at 0, 1, -1 and infinity.
struct TwoOutputs {
  static constexpr int kTile = 2;
  static constexpr int kSide = 4;
  static constexpr float kScales[kSide] = {1, 0.5F, 0.5F, 1};

  TW_INLINE static Vectors<4> weights(const Vectors<3>& g) {
    return {g[0], g[0] + g[2] + g[1], g[0] + g[2] - g[1], g[2]};
  }
  TW_INLINE static Vectors<4> input(const Vectors<4>& d) {
    return {d[0] - d[2], d[1] + d[2], d[2] - d[1], d[1] - d[3]};
  }
  TW_INLINE static Vectors<2> output(const Vectors<4>& m) { return {m[0] + m[1] + m[2], m[1] - m[2] - m[3]}; }
};

/// Interpolates at 0, a, -a, b, -b and infinity. With a^2 = 1/2 and b^2 = 2, the constants stay nearer to 1 than
/// with the textbook's a = 1 and b = 2, so less precision is lost.
struct FourOutputs {
  static constexpr int kTile = 4;
  static constexpr int kSide = 6;
  static constexpr float kScales[kSide] = {1, -1 / 3.0F, -1 / 3.0F, 1 / 6.0F, 1 / 6.0F, 1};
  static constexpr float kB = std::numbers::sqrt2_v<float>;
  static constexpr float kA = kB / 2;

  TW_INLINE static Vectors<6> weights(const Vectors<3>& g) {
    const Floats evenA = plusTimes<2>(g[2], g[0]);
    const Floats evenB = plusTimes<2>(g[0], g[2]);
    const Floats odd = g[1] * splat<kB>();
    return {g[0], evenA + odd, evenA - odd, evenB + odd, evenB - odd, g[2]};
  }
  TW_INLINE static Vectors<6> input(const Vectors<6>& d) {
    const Floats evenA = plusTimes<-2>(d[4], d[2]);
    const Floats oddA = plusTimes<-2>(d[3], d[1]) * splat<kA>();
    const Floats evenB = plusTimes<-0.5>(d[4], d[2]);
    const Floats oddB = plusTimes<-0.5>(d[3], d[1]) * splat<kB>();
    return {plusTimes<-2.5>(d[0] + d[4], d[2]), evenA + oddA, evenA - oddA, evenB + oddB, evenB - oddB,
            plusTimes<-2.5>(d[1] + d[5], d[3])};
  }
  TW_INLINE static Vectors<4> output(const Vectors<6>& m) {
    const Floats evenA = m[1] + m[2];
    const Floats oddA = (m[1] - m[2]) * splat<kA>();
    const Floats evenB = m[3] + m[4];
    const Floats oddB = (m[3] - m[4]) * splat<kB>();
    return {m[0] + evenA + evenB, oddA + oddB, plusTimes<0.5>(evenB + evenB, evenA),
            plusTimes<0.5>(m[5] + oddB + oddB, oddA)};
  }
};

/// At a stride of two, the outer taps are a filter of two on the even inputs, which interpolates at 0, 1, -1, 2 and
/// infinity. The middle tap meets the odd inputs as they are.
struct FourStridedOutputs {
  static constexpr int kTile = 4;
  static constexpr int kSide = 9;
  static constexpr float kScales[kSide] = {0.5F, -0.5F, -1 / 6.0F, 1 / 6.0F, 1, 1, 1, 1, 1};

  TW_INLINE static Vectors<9> weights(const Vectors<3>& g) {
    return {g[0], g[0] + g[2], g[0] - g[2], g[0] + g[2] + g[2], g[2], g[1], g[1], g[1], g[1]};
  }
  TW_INLINE static Vectors<9> input(const Vectors<9>& d) {
    const Floats outer = d[6] - d[2];
    return {plusTimes<2>(outer, d[0] - d[4]),
            outer - (d[2] + d[4]),
            plusTimes<3>(outer, d[2] - d[4]),
            outer,
            plusTimes<-2>(d[8] - d[4], outer),
            d[1],
            d[3],
            d[5],
            d[7]};
  }
  TW_INLINE static Vectors<4> output(const Vectors<9>& m) {
    const Floats even = m[1] + m[2];
    const Floats odd = m[1] - m[2];
    return {m[0] + m[3] + m[5] + even, plusTimes<2>(odd + m[6], m[3]), plusTimes<4>(even + m[7], m[3]),
            plusTimes<8>(odd + m[8] + m[4], m[3])};
  }
};

}  // namespace tw::kernels::winograd
