#include "ops/support/generator.h"

#include <unistd.h>

#include <cmath>
#include <numbers>

#include "ops/support/cast.h"
#include "ops/support/copy.h"
#include "ops/support/strided_loop.h"
#include "ops/support/vector_loop.h"

namespace tw {

Generator::Generator() {
  std::uint32_t entropy = 0;
  TW_CHECK(getentropy(&entropy, sizeof(entropy)) == 0, "the host has no entropy to seed the generator with");
  seed(entropy);
}

Generator& Generator::shared() {
  static Generator generator;
  return generator;
}

void Generator::seed(Int seed) {
  state_[0] = static_cast<std::uint32_t>(seed);
  for (std::uint32_t i = 1; i < kWords; ++i) state_[i] = 1812433253 * (state_[i - 1] ^ state_[i - 1] >> 30) + i;
  next_ = kWords;
  spareNormal_.reset();
}

void Generator::refill() {
  constexpr std::size_t kLag = 397;
  const auto twist = [this](std::size_t at, std::size_t following, std::size_t lagged) {
    const std::uint32_t joined = (state_[at] & 0x80000000) | (state_[following] & 0x7FFFFFFF);
    state_[at] = state_[lagged] ^ joined >> 1 ^ (-(joined & 1) & 0x9908B0DF);
  };
  // Loops of whole vectors, since one with a remainder is not vectorized well when optimizing for size.
  constexpr std::size_t kWrap = kWords - kLag;
  constexpr std::size_t kWholeVectors = kWrap / 4 * 4;
#pragma clang loop vectorize(enable)
  for (std::size_t i = 0; i < kWholeVectors; ++i) twist(i, i + 1, i + kLag);
  for (std::size_t i = kWholeVectors; i < kWrap; ++i) twist(i, i + 1, i + kLag);
#pragma clang loop vectorize(enable)
  for (std::size_t i = kWrap; i < kWords - 1; ++i) twist(i, i + 1, i - kWrap);
  twist(kWords - 1, 0, kLag - 1);
  vectorLoop(kWords, [this](std::size_t i) {
    std::uint32_t word = state_[i];
    word ^= word >> 11;
    word ^= word << 7 & 0x9D2C5680;
    word ^= word << 15 & 0xEFC60000;
    outputs_[i] = word ^ word >> 18;
  });
  next_ = 0;
}

double Generator::normal() {
  if (spareNormal_) return *std::exchange(spareNormal_, std::nullopt);
  const double angle = 2 * std::numbers::pi * uniform<double>();
  const double radius = std::sqrt(-2 * std::log1p(-uniform<double>()));
  spareNormal_ = radius * std::sin(angle);
  return radius * std::cos(angle);
}

void drawChunks(const Tensor& self, ScalarType wide, FunctionRef<void(std::byte*, Index)> draw) {
  checkDestination(self, self.sizes(), self.dtype());
  TW_CHECK_AS(NotSupported, !isComplex(self.dtype()), "{} is not supported", self.dtype());
  if (!self.hasValues()) return;
  const CastFunction narrow = findCast(wide, self.dtype());
  const Index wideSize = toIndex(itemSizeOf(wide));
  StridedLoop({&self}).run([&](std::byte* const* pointers, const Index* strides, Index count) {
    CastBuffer buffer;
    for (Index done = 0; done < count; done += kCastChunk) {
      const Index chunk = std::min(kCastChunk, count - done);
      draw(buffer.bytes, chunk);
      narrow(buffer.bytes, wideSize, pointers[0] + done * strides[0], strides[0], chunk);
    }
  });
}

}  // namespace tw
