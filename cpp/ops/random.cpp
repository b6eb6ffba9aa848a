// Uniform, normal and integer draws.

#include "ops/random.h"

#include <cmath>
#include <numbers>

#include "core/tensor_arg.h"
#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/creation.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/support/box_muller.h"
#include "ops/support/copy.h"
#include "ops/support/generator.h"

namespace tw::impl {
namespace {

using OptionalDtype = std::optional<ScalarType>;
using OptionalFormat = std::optional<MemoryFormat>;

/// For a contiguous tensor of at least one block. If blocks do not fill it, one more is drawn over its end.
template <typename T>
void drawNormalBlocks(const Tensor& self, T mean, T deviation) {
  const bool isWide = self.dtype() == kScalarTypeOf<T>;
  const Tensor wide = isWide ? self : Tensor::empty(self.sizes(), kScalarTypeOf<T>);
  Generator& generator = Generator::shared();
  T* const values = wide.data<T>();
  const Index count = toIndex(self.numel());
  const Index rest = count % kBoxMullerBlock;
  const auto drawBlock = [&](T* block) {
    for (Index i = 0; i < kBoxMullerBlock; ++i) block[i] = generator.uniform<T>();
    boxMuller(block, mean, deviation);
  };
  for (Index at = 0; at < count - rest; at += kBoxMullerBlock) drawBlock(values + at);
  // In float32 and float64, PyTorch draws numbers for the rest and then does not use them.
  for (Index i = 0; i < rest && isWide; ++i) generator.uniform<T>();
  if (rest > 0) drawBlock(values + count - kBoxMullerBlock);
  if (!isWide) copyInto(self, wide);
}

/// The bits of a floating-point type's significand, or of an integer type's positive values.
int digitsOf(ScalarType type) {
  TW_CHECK_AS(NotSupported, !isFloat8(type) && !isComplex(type), "{} is not supported", type);
  if (type == ScalarType::Half) return 11;
  if (type == ScalarType::BFloat16) return 8;
  return std::min(visitScalarType(type, []<typename T>() { return std::numeric_limits<T>::digits; }), 63);
}

/// The largest integer up to which the type holds them all.
Int largestInteger(ScalarType type) {
  return static_cast<Int>((std::uint64_t{1} << digitsOf(type)) - (isFloating(type) ? 0 : 1));
}

/// Where a floating-point type skips integers, a bound moves inward if its neighbour would be rounded out of the range.
Int safeBound(Int bound, Int inward, ScalarType type) {
  const BackendGuard onCpu(false);
  const Int neighbour = bound + inward;
  const Int rounded = castTo(Tensor::wrap(neighbour), type).item().to<Int>();
  if (inward > 0 ? rounded >= bound : rounded < bound) return bound;
  const int skippedBits = std::bit_width(static_cast<std::uint64_t>(std::abs(neighbour))) - digitsOf(type);
  return rounded + inward * (Int{1} << std::max(skippedBits, 0));
}

/// A `count` of 0 stands for 2^64.
Tensor drawIntegers(const Tensor& self, Int least, std::uint64_t count, bool takes64Bits) {
  return drawInto(self, [=](Generator& generator) -> Int {
    if (!takes64Bits) return least + generator.bits32() % static_cast<std::uint32_t>(count);
    return static_cast<Int>(count == 0 ? generator.bits64() : least + generator.bits64() % count);
  });
}

}  // namespace

void manual_seed(Int seed) { Generator::shared().seed(seed); }

Tensor rand(IntList size, OptionalDtype dtype) { return uniform_(ops::empty(size, dtype), 0, 1); }

Tensor rand_like(const Tensor& self, OptionalDtype dtype, OptionalFormat format) {
  return uniform_(ops::empty_like(self, dtype, format), 0, 1);
}

Tensor uniform_(const Tensor& self, double from, double to) {
  if (isComplex(self.dtype())) {
    uniform_(ops::view_as_real(self), from, to);
    return self;
  }
  checkFloating({self, "self", 0});
  TW_CHECK(from <= to && std::isfinite(to - from), "cannot draw from {} up to {}", from, to);
  for (const double value : {from, to, to - from}) checkFits(value, self.dtype());
  // A value that is rounded up to the end of the range goes to its start.
  visitFloatingType(self.dtype(), [&]<typename T>() {
    drawInto(self, [least = static_cast<T>(from), end = static_cast<T>(to)](Generator& generator) {
      const auto value = static_cast<T>(static_cast<double>(generator.uniform<T>()) * (end - least) + least);
      return value == end ? least : value;
    });
  });
  if (self.dtype() == wideTypeOf(self.dtype())) return self;
  return ops::masked_fill_(self, ops::eq(self, Scalar(to)), Scalar(from));
}

Tensor uniform(const Tensor& self, double from, double to) { return uniform_(ops::empty_like(self), from, to); }

Tensor randn(IntList size, OptionalDtype dtype) { return normal(0, 1, size, dtype); }

Tensor randn_like(const Tensor& self, OptionalDtype dtype, OptionalFormat format) {
  return normal_(ops::empty_like(self, dtype, format), 0, 1);
}

Tensor normal_(const Tensor& self, double mean, double deviation) {
  TW_CHECK(deviation >= 0, "the standard deviation must not be negative, but got {}", deviation);
  if (isComplex(self.dtype())) {
    normal_(ops::view_as_real(self), mean, deviation / std::numbers::sqrt2);
    return self;
  }
  checkFloating({self, "self", 0});
  if (self.numel() < kBoxMullerBlock || !self.isContiguous() || self.isMeta())
    return drawInto(self, [=](Generator& generator) { return generator.normal() * deviation + mean; });
  visitFloatingType(self.dtype(), [&]<typename T>() { drawNormalBlocks<T>(self, mean, deviation); });
  return self;
}

Tensor normal_functional(const Tensor& self, double mean, double deviation) {
  return normal_(ops::empty_like(self), mean, deviation);
}

Tensor normal(const Tensor& mean, const Tensor& deviation) {
  checkFloating({deviation, "std", 2});
  TW_CHECK(!deviation.hasValues() || ops::min(deviation).item().toDouble() >= 0,
           "no standard deviation may be negative");
  const Tensor noise =
      randn(broadcastSizes(mean.sizes(), deviation.sizes()), (mean.isWrappedNumber() ? deviation : mean).dtype());
  return ops::add_(ops::mul_(noise, deviation), mean);
}

Tensor normal(double mean, const Tensor& deviation) { return normal(Tensor::wrap(mean), deviation); }

Tensor normal(const Tensor& mean, double deviation) {
  return ops::add_(normal(0, deviation, mean.sizes(), mean.dtype()), mean);
}

Tensor normal(double mean, double deviation, IntList size, OptionalDtype dtype) {
  return normal_(ops::empty(size, dtype), mean, deviation);
}

Tensor randint(Int high, IntList size, OptionalDtype dtype) { return randint(0, high, size, dtype); }

Tensor randint(Int low, Int high, IntList size, OptionalDtype dtype) {
  return random_(Tensor::empty(size, dtype.value_or(ScalarType::Long)), low, high);
}

Tensor randint_like(const Tensor& self, Int high, OptionalDtype dtype, OptionalFormat format) {
  return randint_like(self, 0, high, dtype, format);
}

Tensor randint_like(const Tensor& self, const Tensor& high, OptionalDtype dtype, OptionalFormat format) {
  return randint_like(self, 0, high.item().to<Int>(), dtype, format);
}

Tensor randint_like(const Tensor& self, Int low, Int high, OptionalDtype dtype, OptionalFormat format) {
  return random_(ops::empty_like(self, dtype, format), low, high);
}

Tensor random_(const Tensor& self) {
  return drawIntegers(self, 0, static_cast<std::uint64_t>(largestInteger(self.dtype())) + 1,
                      self.itemSize() == 8 || self.dtype() == ScalarType::UInt32);
}

Tensor random_(const Tensor& self, Int to) { return random_(self, 0, to); }

Tensor random_(const Tensor& self, Int from, std::optional<Int> to) {
  const ScalarType type = self.dtype();
  TW_CHECK(!to || from < *to, "there are no integers from {} up to {}", from, *to);
  const bool isWhole = !to && from == std::numeric_limits<Int>::min();
  Int last = to ? *to - 1 : largestInteger(type);
  if (isFloating(type)) {
    checkFits(from, type);
    checkFits(last, type);
    if (isWhole) return drawIntegers(self, 0, 0, true);
    from = safeBound(from, 1, type);
    if (to) last = safeBound(*to, -1, type) - 1;
  }
  const bool isSigned = visitScalarType(type, []<typename T>() { return std::is_signed_v<T>; });
  const bool fits =
      isFloating(type) || (last <= largestInteger(type) && from >= (isSigned ? ~largestInteger(type) : 0));
  TW_CHECK(from <= last && fits, "{} cannot hold the integers from {} to {}", type, from, last);
  // The remainder of 32 bits would favour the low values of a long range.
  constexpr std::uint64_t kLongRange = 1 << 28;
  const std::uint64_t span = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(from);
  return drawIntegers(self, from, span + 1, span >= kLongRange - 1);
}

Tensor randperm(Int count, OptionalDtype dtype) {
  const ScalarType type = dtype.value_or(ScalarType::Long);
  TW_CHECK(count >= 0 && count - 1 <= largestInteger(type), "{} cannot hold {} different integers", type, count);
  const Tensor order = ops::arange(count);
  if (order.hasValues()) {
    Generator& generator = Generator::shared();
    Int* const values = order.data<Int>();
    const auto size = static_cast<std::uint32_t>(count);
    for (std::uint32_t i = 0; i + 1 < size; ++i) std::swap(values[i], values[i + generator.bits32() % (size - i)]);
  }
  return castTo(order, type);
}

}  // namespace tw::impl
