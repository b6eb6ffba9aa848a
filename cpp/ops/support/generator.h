#pragma once

// The one stream of random numbers. It is a Mersenne Twister, and every draw takes from it what PyTorch's CPU
// generator takes, so that a seed gives the same values here as there.

#include <array>

#include "kernels/function_ref.h"
#include "ops/support/shapes.h"

namespace tw {

class Generator {
 public:
  /// Seeded from the host's entropy when it is first used.
  static Generator& shared();

  /// Only the low 32 bits count.
  void seed(Int seed);

  std::uint32_t bits32() {
    if (next_ == kWords) refill();
    return outputs_[next_++];
  }

  std::uint64_t bits64() {
    const std::uint64_t high = bits32();
    return high << 32 | bits32();
  }

  /// From 0 up to 1, with as many random bits as the type has digits.
  template <std::floating_point T>
  T uniform() {
    if constexpr (std::same_as<T, float>) {
      return static_cast<float>(bits32() & 0xFFFFFF) * 0x1p-24F;
    } else {
      return static_cast<double>(static_cast<Int>(bits64() & 0x1FFFFFFFFFFFFF)) * 0x1p-53;
    }
  }

  /// Standard normal. Values come in pairs, and the second is kept for the next call.
  double normal();

 private:
  static constexpr std::size_t kWords = 624;

  Generator();

  /// Advances the whole state at once, in SIMD. That is what std::mt19937, which goes word by word, cannot do.
  void refill();

  std::array<std::uint32_t, kWords> state_;
  std::array<std::uint32_t, kWords> outputs_;
  std::size_t next_ = kWords;
  std::optional<double> spareNormal_;
};

/// Fills `self` in memory order, a chunk at a time, with values that `draw(values, count)` gives in the type `wide`.
void drawChunks(const Tensor& self, ScalarType wide, FunctionRef<void(std::byte*, Index)> draw);

/// Sets each element to `draw(generator)`, which is an Int, a float or a double.
template <typename Draw>
Tensor drawInto(const Tensor& self, Draw draw) {
  using T = std::invoke_result_t<Draw, Generator&>;
  drawChunks(self, kScalarTypeOf<T>, [&](std::byte* values, Index count) {
    Generator& generator = Generator::shared();
    for (Index i = 0; i < count; ++i) reinterpret_cast<T*>(values)[i] = draw(generator);
  });
  return self;
}

}  // namespace tw
