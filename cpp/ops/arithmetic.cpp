#include "ops/arithmetic.h"

#include <cmath>

#include "core/tensor_arg.h"
#include "kernels/elementary.h"
#include "ops/elementary.h"
#include "ops/support/python_scalar.h"
#include "ops/support/vectorized.h"

namespace tw::impl {
namespace {

void checkAlpha(const Scalar& alpha, ScalarType dtype) {
  TW_CHECK(alpha.category() != Category::Bool || dtype == ScalarType::Bool,
           "a boolean alpha needs bool tensors, but got {}", dtype);
  TW_CHECK(alpha.category() <= std::max(categoryOf(dtype), Category::Integer), "an alpha of {} does not fit {} tensors",
           IValue(alpha), dtype);
}

Tensor addScaled(Out out, const Tensor& self, const Tensor& other, const Scalar& alpha) {
  return pointwise<kAnyDtype>(
      out, [factor = Constant(alpha)](auto a, auto b) { return a + factor.like(b) * b; }, self, other);
}

Int truncatedQuotient(Int a, Int b) { return checkDivisor(b) == -1 ? -a : a / b; }

template <typename T>
T power(T base, T exponent) {
  if constexpr (ComplexNumber<T>) {
    return exponent == T() ? T(1) : std::pow(base, exponent);
  } else if constexpr (std::integral<T>) {
    return integerPower(base, exponent);
  } else {
    return std::pow(base, exponent);
  }
}

Int greatestCommonDivisor(Int a, Int b) {
  while (b != 0) a = std::exchange(b, b == -1 ? 0 : a % b);
  return a < 0 ? -a : a;
}

constexpr auto kLarger = [](auto a, auto b) { return isNan(b) || a < b ? b : a; };
constexpr auto kSmaller = [](auto a, auto b) { return isNan(b) || b < a ? b : a; };

}  // namespace

Tensor add(Out out, const Tensor& self, const Tensor& other, const Scalar& alpha) {
  if (alpha.category() == Category::Integer && alpha.equals(1))
    return pointwise<kAnyDtype>(out, std::plus<>(), self, other);
  checkAlpha(alpha, resultType(self, other));
  return addScaled(out, self, other, alpha);
}

Tensor sub(Out out, const Tensor& self, const Tensor& other, const Scalar& alpha) {
  TW_CHECK(self.dtype() != ScalarType::Bool && other.dtype() != ScalarType::Bool,
           "bool cannot be subtracted: use logicalNot or logicalXor");
  if (alpha.category() == Category::Integer && alpha.equals(1))
    return pointwise<kNumeric>(out, std::minus<>(), self, other);
  checkAlpha(alpha, resultType(self, other));
  return addScaled(out, self, other, alpha.isIntegral() ? Scalar(-alpha.to<Int>()) : Scalar(-alpha.to<Complex>()));
}

Tensor rsub(const Tensor& self, const Tensor& other, const Scalar& alpha) { return ops::sub(other, self, alpha); }

Tensor mul(Out out, const Tensor& self, const Tensor& other) {
  const auto product = []<typename T>(T a, T b) -> T {
    // The plain formula, as in PyTorch. C++ would turn some products of NaN into infinities.
    if constexpr (ComplexNumber<T>) {
      return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
    } else {
      return a * b;
    }
  };
  return pointwise<kAnyDtype>(out, product, self, other);
}

Tensor div(Out out, const Tensor& self, const Tensor& other, std::optional<std::string_view> rounding) {
  if (!rounding) return pointwise<kMath>(out, std::divides<>(), self, other);
  if (rounding == "floor") return floor_divide(out, self, other);
  TW_CHECK(rounding == "trunc", "expected the rounding mode to be 'trunc' or 'floor', but got '{}'", *rounding);
  // A 16-bit quotient is rounded to its dtype before it is truncated.
  if (isFloating(resultType(self, other))) return trunc(out, div({}, self, other, {}));
  return pointwise<kInteger>(out, [](Int a, Int b) { return truncatedQuotient(a, b); }, self, other);
}

Tensor floor_divide(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kRealNumeric>(out, [](auto a, auto b) { return pythonQuotient(a, b); }, self, other);
}

Tensor remainder(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kRealNumeric>(out, [](auto a, auto b) { return pythonRemainder(a, b); }, self, other);
}

Tensor fmod(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kRealNumeric>(
      out,
      []<typename T>(T a, T b) {
        if constexpr (std::integral<T>) {
          return a - truncatedQuotient(a, b) * b;
        } else {
          return std::fmod(a, b);
        }
      },
      self, other);
}

Tensor pow(Out out, const Tensor& self, const Tensor& exponent) {
  return pointwiseVectorized<kNumeric>(
      out, kernels::powArray, [](auto a, auto b) { return power(a, b); }, self, exponent);
}

Tensor pow(Out out, const Tensor& self, const Scalar& exponent) {
  const Tensor wrapped = Tensor::wrap(exponent);
  const ScalarType dtype = resultType(self, wrapped);
  TW_CHECK(!isIntegral(dtype) || exponent.toDouble() >= 0, "integers cannot be raised to a negative integer power");
  if (exponent.equals(0)) return pointwiseAs<kAnyDtype>(out, dtype, []<typename T>(T) { return T(1); }, self);
  if (exponent.equals(1)) return pointwiseAs<kAnyDtype>(out, dtype, std::identity(), self);
  if (exponent.equals(2)) return pointwiseAs<kNumeric>(out, dtype, [](auto x) { return x * x; }, self);
  if (exponent.equals(3)) return pointwiseAs<kNumeric>(out, dtype, [](auto x) { return x * x * x; }, self);
  if (isFloating(dtype)) {
    if (exponent.equals(0.5)) return sqrt(out, self);
    if (exponent.equals(-0.5)) return rsqrt(out, self);
    if (exponent.equals(-1)) return reciprocal(out, self);
  }
  return pow(out, self, wrapped);
}

Tensor square(Out out, const Tensor& self) { return pow(out, self, 2); }

Tensor neg(Out out, const Tensor& self) { return pointwise<kNumeric>(out, std::negate<>(), self); }

Tensor abs(Out out, const Tensor& self) {
  TW_CHECK(!out.tensor || !isComplex(self.dtype()), "a complex tensor cannot become its absolute value in place");
  return pointwise<kNumeric>(
      out,
      []<typename T>(T x) {
        if constexpr (std::integral<T>) {
          return x < 0 ? -x : x;
        } else {
          return std::abs(x);
        }
      },
      self);
}

Tensor reciprocal(Out out, const Tensor& self) {
  return pointwise<kMath>(out, []<typename T>(T x) { return T(1) / x; }, self);
}

Tensor maximum(Out out, const Tensor& self, const Tensor& other) { return pointwise<kReal>(out, kLarger, self, other); }

Tensor minimum(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kReal>(out, kSmaller, self, other);
}

Tensor clamp(Out out, const Tensor& self, const Tensor& min, const Tensor& max) {
  TW_CHECK(min.defined() || max.defined(), "at least one of 'min' and 'max' must be given");
  if (!max.defined()) return maximum(out, self, min);
  if (!min.defined()) return minimum(out, self, max);
  return pointwise<kRealNumeric>(
      out, [](auto x, auto low, auto high) { return kSmaller(kLarger(x, low), high); }, self, min, max);
}

Tensor clamp(Out out, const Tensor& self, const std::optional<Scalar>& min, const std::optional<Scalar>& max) {
  const bool hasFloat = (min && !min->isIntegral()) || (max && !max->isIntegral());
  const auto operand = [&](const std::optional<Scalar>& limit, Limit side) {
    if (!limit) return Tensor();
    return Tensor::wrap(hasFloat ? *limit : fitLimit(*limit, side, self.dtype()));
  };
  return clamp(out, self, operand(min, Limit::Lower), operand(max, Limit::Upper));
}

Tensor fmax(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kReal>(out, [](auto a, auto b) { return isNan(a) || a < b ? b : a; }, self, other);
}

Tensor fmin(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kReal>(out, [](auto a, auto b) { return isNan(a) || b < a ? b : a; }, self, other);
}

Tensor positive(const Tensor& self) {
  TW_CHECK(self.dtype() != ScalarType::Bool, "bool has no sign");
  return self;
}

Tensor sign(Out out, const Tensor& self) {
  TW_CHECK(!isComplex(self.dtype()), "a complex number has no sign: use sgn");
  return pointwise<kReal>(out, []<typename T>(T x) { return T(x > 0) - T(x < 0); }, self);
}

Tensor sgn(Out out, const Tensor& self) {
  if (!isComplex(self.dtype())) return sign(out, self);
  return pointwise<kComplex>(out, [](Complex z) { return z == Complex() ? z : z / std::abs(z); }, self);
}

Tensor heaviside(Out out, const Tensor& self, const Tensor& values) {
  checkSameDtype({values, "values", 1}, {self, "self", 0});
  return pointwise<kReal | kInDouble>(
      out, []<typename T>(T x, T atZero) { return x == 0 ? atZero : T(x > 0); }, self, values);
}

Tensor float_power(Out out, const Tensor& self, const Tensor& exponent) {
  const ScalarType dtype = isComplex(resultType(self, exponent)) ? ScalarType::ComplexDouble : ScalarType::Double;
  TW_CHECK(!out.tensor || self.dtype() == dtype, "the result is {}, so it cannot be stored in {}", dtype, self);
  return pow(out, castTo(self, dtype), castTo(exponent, dtype));
}

Tensor addcmul(Out out, const Tensor& self, const Tensor& tensor1, const Tensor& tensor2, const Scalar& value) {
  checkFits(value, wideTypeOf(resultType({&self, &tensor1, &tensor2})));
  return pointwise<kNumeric>(
      out, [factor = Constant(value)](auto x, auto a, auto b) { return x + factor.like(x) * a * b; }, self, tensor1,
      tensor2);
}

Tensor addcdiv(Out out, const Tensor& self, const Tensor& tensor1, const Tensor& tensor2, const Scalar& value) {
  TW_CHECK(!isIntegral(resultType(tensor1, tensor2)), "two integer tensors cannot be divided here: convert one first");
  checkFits(value, wideTypeOf(resultType({&self, &tensor1, &tensor2})));
  return pointwise<kFloating | kComplex>(
      out, [factor = Constant(value)](auto x, auto a, auto b) { return x + factor.like(x) * a / b; }, self, tensor1,
      tensor2);
}

Tensor lerp(Out out, const Tensor& self, const Tensor& end, const Tensor& weight) {
  checkSameDtype({end, "end", 1}, {self, "self", 0});
  if (weight.dim() > 0) checkSameDtype({weight, "weight", 2}, {self, "self", 0});
  // Starting from the nearer end makes the weights 0 and 1 exact.
  return pointwise<kFloating | kComplex>(
      out,
      []<typename T>(T from, T to, T share) {
        const bool isNearStart = std::abs(share) < 0.5F;
        return (isNearStart ? from : to) + (isNearStart ? share : share - T(1)) * (to - from);
      },
      self, end, weight);
}

Tensor gcd(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kInteger>(out, [](Int a, Int b) { return greatestCommonDivisor(a, b); }, self, other);
}

Tensor lcm(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kInteger>(
      out,
      [](Int a, Int b) {
        const Int multiple = a == 0 ? 0 : a / greatestCommonDivisor(a, b) * b;
        return multiple < 0 ? -multiple : multiple;
      },
      self, other);
}

}  // namespace tw::impl
