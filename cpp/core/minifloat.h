#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

namespace tw {

/// An IEEE-style float narrower than 32 bits. It is only stored: arithmetic happens in float.
template <typename Bits, int MantissaBits>
class Minifloat {
 public:
  Minifloat() = default;

  /// Rounds to nearest, ties to even.
  explicit Minifloat(float value) {
    const auto wide = std::bit_cast<std::uint32_t>(value);
    const std::uint32_t magnitude = wide & kFloatMagnitudeMask;
    std::uint32_t narrow = 0;
    if (magnitude > kFloatInfinity) {
      narrow = kInfinity | (1U << (MantissaBits - 1));
    } else if (magnitude < kRebias + (1U << 23)) {
      // A subnormal: added to this anchor, its bits are rounded into the low end of the float's mantissa.
      constexpr std::uint32_t kAnchor = kRebias + ((kDroppedBits + 1U) << 23);
      narrow = std::bit_cast<std::uint32_t>(std::bit_cast<float>(magnitude) + std::bit_cast<float>(kAnchor)) - kAnchor;
    } else {
      const std::uint32_t roundUp = (1U << (kDroppedBits - 1)) - 1 + ((magnitude >> kDroppedBits) & 1);
      narrow = std::min((magnitude - kRebias + roundUp) >> kDroppedBits, kInfinity);
    }
    bits_ = static_cast<Bits>(narrow | (wide >> 31 << kSignShift));
  }

  operator float() const {
    const std::uint32_t magnitude = bits_ & ((1U << kSignShift) - 1);
    const std::uint32_t sign = static_cast<std::uint32_t>(bits_ >> kSignShift) << 31;
    if (magnitude >= kInfinity) return std::bit_cast<float>(sign | kFloatInfinity | (magnitude << kDroppedBits));
    // Multiplying, not adding to the exponent, also normalizes subnormals.
    return std::bit_cast<float>(sign | (magnitude << kDroppedBits)) * std::bit_cast<float>(kRebias + (127U << 23));
  }

 private:
  static constexpr int kSignShift = std::numeric_limits<Bits>::digits - 1;
  static constexpr int kExponentBits = kSignShift - MantissaBits;
  static constexpr int kDroppedBits = 23 - MantissaBits;
  static constexpr std::uint32_t kInfinity = ((1U << kExponentBits) - 1) << MantissaBits;
  static constexpr std::uint32_t kRebias = (128U - (1U << (kExponentBits - 1))) << 23;
  static constexpr std::uint32_t kFloatMagnitudeMask = 0x7FFFFFFF;
  static constexpr std::uint32_t kFloatInfinity = 0x7F800000;

  Bits bits_;
};

using Half = Minifloat<std::uint16_t, 10>;
using BFloat16 = Minifloat<std::uint16_t, 7>;

}  // namespace tw
