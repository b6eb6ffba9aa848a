#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

namespace tw {

/// Which bit patterns are not numbers. The 8-bit formats give up infinities for range.
enum class Specials : std::uint8_t {
  Ieee,
  LargestIsNaN,       ///< What overflows becomes the largest number.
  NegativeZeroIsNaN,  ///< What overflows becomes NaN, and the exponent's bias is one higher.
};

/// A float narrower than 32 bits. It is only stored: arithmetic happens in float.
template <typename Bits, int MantissaBits, Specials Kind = Specials::Ieee>
class Minifloat {
 public:
  Minifloat() = default;

  /// Rounds to nearest, ties to even.
  explicit Minifloat(float value) {
    const auto wide = std::bit_cast<std::uint32_t>(value);
    const std::uint32_t magnitude = wide & kFloatMagnitudeMask;
    std::uint32_t narrow = 0;
    if (magnitude > kFloatInfinity) {
      narrow = kNaN;
    } else if (magnitude < kRebias + (1U << 23)) {
      // A subnormal: added to this anchor, its bits are rounded into the low end of the float's mantissa.
      constexpr std::uint32_t kAnchor = kRebias + ((kDroppedBits + 1U) << 23);
      narrow = std::bit_cast<std::uint32_t>(std::bit_cast<float>(magnitude) + std::bit_cast<float>(kAnchor)) - kAnchor;
    } else {
      const std::uint32_t roundUp = (1U << (kDroppedBits - 1)) - 1 + ((magnitude >> kDroppedBits) & 1);
      narrow = std::min((magnitude - kRebias + roundUp) >> kDroppedBits, kOverflow);
    }
    const bool hasSign = Kind != Specials::NegativeZeroIsNaN || narrow != 0;
    bits_ = static_cast<Bits>(narrow | (hasSign ? wide >> 31 << kSignShift : 0));
  }

  operator float() const {
    const std::uint32_t magnitude = bits_ & ((1U << kSignShift) - 1);
    const std::uint32_t sign = static_cast<std::uint32_t>(bits_ >> kSignShift) << 31;
    if constexpr (Kind == Specials::Ieee) {
      if (magnitude >= kInfinity) return std::bit_cast<float>(sign | kFloatInfinity | (magnitude << kDroppedBits));
    } else if ((Kind == Specials::LargestIsNaN ? magnitude : bits_) == kNaN) {
      return std::numeric_limits<float>::quiet_NaN();
    }
    // Multiplying, not adding to the exponent, also normalizes subnormals.
    return std::bit_cast<float>(sign | (magnitude << kDroppedBits)) * std::bit_cast<float>(kRebias + (127U << 23));
  }

 private:
  static constexpr int kSignShift = std::numeric_limits<Bits>::digits - 1;
  static constexpr int kExponentBits = kSignShift - MantissaBits;
  static constexpr int kDroppedBits = 23 - MantissaBits;
  static constexpr std::uint32_t kInfinity = ((1U << kExponentBits) - 1) << MantissaBits;
  static constexpr std::uint32_t kNaN = Kind == Specials::Ieee ? kInfinity | (1U << (MantissaBits - 1))
                                                               : (1U << kSignShift) - (Kind == Specials::LargestIsNaN);
  static constexpr std::uint32_t kOverflow =
      Kind == Specials::Ieee ? kInfinity : kNaN - (Kind == Specials::LargestIsNaN);
  static constexpr std::uint32_t kBias = (1U << (kExponentBits - 1)) - (Kind != Specials::NegativeZeroIsNaN);
  static constexpr std::uint32_t kRebias = (127U - kBias) << 23;
  static constexpr std::uint32_t kFloatMagnitudeMask = 0x7FFFFFFF;
  static constexpr std::uint32_t kFloatInfinity = 0x7F800000;

  Bits bits_;
};

/// A float's exponent alone: the scale of a block of narrower numbers. It has no sign and no zero.
class PowerOfTwo {
 public:
  PowerOfTwo() = default;

  /// Rounds to nearest, ties upward.
  explicit PowerOfTwo(float value) {
    const std::uint32_t magnitude = std::bit_cast<std::uint32_t>(value) << 1 >> 1;
    bits_ = magnitude <= kLeast ? 0 : static_cast<std::uint8_t>(std::min((magnitude + kLeast) >> 23, kNaN));
  }

  operator float() const {
    if (bits_ == kNaN) return std::numeric_limits<float>::quiet_NaN();
    return std::bit_cast<float>(bits_ == 0 ? kLeast : std::uint32_t{bits_} << 23);
  }

 private:
  static constexpr std::uint32_t kNaN = 0xFF;
  static constexpr std::uint32_t kLeast = 1U << 22;  ///< The bits of 2^-127, which are also half a step.

  std::uint8_t bits_;
};

using Half = Minifloat<std::uint16_t, 10>;
using BFloat16 = Minifloat<std::uint16_t, 7>;
using Float8E5M2 = Minifloat<std::uint8_t, 2>;
using Float8E4M3Fn = Minifloat<std::uint8_t, 3, Specials::LargestIsNaN>;
using Float8E5M2Fnuz = Minifloat<std::uint8_t, 2, Specials::NegativeZeroIsNaN>;
using Float8E4M3Fnuz = Minifloat<std::uint8_t, 3, Specials::NegativeZeroIsNaN>;

}  // namespace tw
