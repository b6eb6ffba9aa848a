#pragma once

// Winograd's minimal filters for three taps, in one dimension. `kTile` outputs are
// output(kScales * weights(taps) * input(window)) / kGain, where the products are elementwise over `kSide` values.
// Every constant is exact in binary. A rounded one would shift every output the same way, which a deep model amplifies.

#include <array>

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
  static constexpr float kScales[kSide] = {2, 1, 1, 2};
  static constexpr float kGain = 2;

  TW_INLINE static Vectors<4> weights(const Vectors<3>& g) {
    return {g[0], g[0] + g[2] + g[1], g[0] + g[2] - g[1], g[2]};
  }
  TW_INLINE static Vectors<4> input(const Vectors<4>& d) {
    return {d[0] - d[2], d[1] + d[2], d[2] - d[1], d[1] - d[3]};
  }
  TW_INLINE static Vectors<2> output(const Vectors<4>& m) { return {m[0] + m[1] + m[2], m[1] - m[2] - m[3]}; }
};

/// Interpolates at 0, a, -a, b, -b and infinity. With points on both sides of 1, less precision is lost than with the
/// textbook's a = 1 and b = 2.
struct FourOutputs {
  static constexpr int kTile = 4;
  static constexpr int kSide = 6;
  static constexpr float kA = 0.75F;
  static constexpr float kB = 1.5F;
  static constexpr float kGain = 243 / 128.0F;
  static constexpr float kScales[kSide] = {1.5F, -1, -1, 0.25F, 0.25F, kGain};

  TW_INLINE static Vectors<6> weights(const Vectors<3>& g) {
    const Floats evenA = plusTimes<kA * kA>(g[0], g[2]);
    const Floats evenB = plusTimes<kB * kB>(g[0], g[2]);
    const Floats oddA = g[1] * splat<kA>();
    const Floats oddB = g[1] * splat<kB>();
    return {g[0], evenA + oddA, evenA - oddA, evenB + oddB, evenB - oddB, g[2]};
  }
  TW_INLINE static Vectors<6> input(const Vectors<6>& d) {
    const Floats evenA = plusTimes<-kB * kB>(d[4], d[2]);
    const Floats oddA = plusTimes<-kB * kB>(d[3], d[1]);
    const Floats evenB = plusTimes<-kA * kA>(d[4], d[2]);
    const Floats oddB = plusTimes<-kA * kA>(d[3], d[1]);
    return {plusTimes<-kA * kA>(evenA, plusTimes<-kB * kB>(d[2], d[0])),
            plusTimes<kA>(evenA, oddA),
            plusTimes<-kA>(evenA, oddA),
            plusTimes<kB>(evenB, oddB),
            plusTimes<-kB>(evenB, oddB),
            plusTimes<-kA * kA>(plusTimes<-kB * kB>(d[5], d[3]), oddA)};
  }
  TW_INLINE static Vectors<4> output(const Vectors<6>& m) {
    const Floats evenA = m[1] + m[2];
    const Floats oddA = (m[1] - m[2]) * splat<kA>();
    const Floats evenB = m[3] + m[4];
    const Floats oddB = (m[3] - m[4]) * splat<kB>();
    return {m[0] + evenA + evenB, oddA + oddB, plusTimes<kA * kA>(evenB * splat<kB * kB>(), evenA),
            plusTimes<kA * kA>(plusTimes<kB * kB>(m[5], oddB), oddA)};
  }
};

/// At a stride of two, the outer taps are a filter of two on the even inputs, which interpolates at 0, 1, -1, 2 and
/// infinity. The middle tap meets the odd inputs as they are.
struct FourStridedOutputs {
  static constexpr int kTile = 4;
  static constexpr int kSide = 9;
  static constexpr float kScales[kSide] = {3, -3, -1, 1, 6, 6, 6, 6, 6};
  static constexpr float kGain = 6;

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
