#include "ops/floating_point.h"

#include <cmath>

#include "ops/arithmetic.h"
#include "ops/support/scalar_math.h"

namespace tw::impl {
namespace {

struct Encoding {
  ScalarType integer;  ///< The signed type of the same size.
  Int infinityBits;
  double largest;
};

Encoding encodingOf(ScalarType type) {
  switch (type) {
    case ScalarType::Half: return {ScalarType::Short, 0x7C00, 0x1.FFCp15};
    case ScalarType::BFloat16: return {ScalarType::Short, 0x7F80, 0x1.FEp127};
    case ScalarType::Float: return {ScalarType::Int, 0x7F80'0000, std::numeric_limits<float>::max()};
    case ScalarType::Double: return {ScalarType::Long, 0x7FF0'0000'0000'0000, std::numeric_limits<double>::max()};
    default: fail<ErrorKind::NotSupported>("{} is not supported", type);
  }
}

/// On sign-extended bits, in which neighbouring numbers of one sign differ by one.
Int stepToward(Int from, Int to, Int infinityBits) {
  const Int magnitudeMask = infinityBits | (infinityBits - 1);
  const Int fromMagnitude = from & magnitudeMask;
  const Int toMagnitude = to & magnitudeMask;
  if (fromMagnitude > infinityBits) return from;
  if (toMagnitude > infinityBits || from == to || (fromMagnitude | toMagnitude) == 0) return to;
  if (fromMagnitude == 0) return (to & ~magnitudeMask) | 1;
  return (from < 0) == (to < 0) && fromMagnitude < toMagnitude ? from + 1 : from - 1;
}

double exponentOf(double x) {
  int exponent = 0;
  if (std::isfinite(x)) std::frexp(x, &exponent);
  return exponent;
}

double timesPowerOfTwo(double x, double exponent) {
  constexpr double kBeyondAnyRange = 4096;
  return std::ldexp(x, static_cast<int>(std::clamp(exponent, -kBeyondAnyRange, kBeyondAnyRange)));
}

}  // namespace

Tensor signbit(Out out, const Tensor& self) {
  return pointwise<kRealMath | kInDouble>(out, [](double x) { return std::signbit(x); }, self);
}

Tensor copysign(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kRealMath>(out, [](auto a, auto b) { return std::copysign(a, b); }, self, other);
}

Tensor nextafter(const Tensor& self, const Tensor& other) {
  const ScalarType dtype = resultType(self, other);
  const Encoding encoding = encodingOf(dtype);
  const auto bitsOf = [&](const Tensor& tensor) {
    const Tensor values = castTo(tensor, dtype);
    return values.view(values.geometry(), encoding.integer);
  };
  const Tensor bits = pointwise<kInteger>(
      {}, [&](Int from, Int to) { return stepToward(from, to, encoding.infinityBits); }, bitsOf(self), bitsOf(other));
  return bits.view(bits.geometry(), dtype);
}

std::tuple<Tensor, Tensor> frexp(const Tensor& self) {
  TW_CHECK(isFloating(self.dtype()), "expected a floating-point tensor, but got {}", self);
  return {mapReal({}, self, [](double x) { return timesPowerOfTwo(x, -exponentOf(x)); }),
          castTo(mapReal({}, self, exponentOf), ScalarType::Int)};
}

Tensor ldexp(const Tensor& self, const Tensor& other) {
  if (isFloating(self.dtype()) && isIntegral(other.dtype())) return mapReal({}, self, other, timesPowerOfTwo);
  return ops::mul(self, ops::pow(castTo(Tensor::wrap(2), floatingTypeOf(self.dtype())), other));
}

Tensor nan_to_num(Out out, const Tensor& self, std::optional<double> nan, std::optional<double> posinf,
                  std::optional<double> neginf) {
  if (isIntegral(self.dtype())) return pointwise<kIntegral>(out, std::identity(), self);
  const double largest = encodingOf(realTypeOf(self.dtype())).largest;
  const auto replace = [forNan = Constant(nan.value_or(0)), high = Constant(posinf.value_or(largest)),
                        low = Constant(neginf.value_or(-largest))](auto x) {
    const auto forInfinity = x > 0 ? high.like(x) : low.like(x);
    const auto replacement = isNan(x) ? forNan.like(x) : forInfinity;
    return std::isfinite(x) ? x : replacement;
  };
  if (isFloating(self.dtype())) return pointwise<kFloating>(out, replace, self);
  return pointwise<kComplex>(out, [&](Complex z) { return Complex(replace(z.real()), replace(z.imag())); }, self);
}

}  // namespace tw::impl
