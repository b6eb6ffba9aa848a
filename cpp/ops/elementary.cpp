#include "ops/elementary.h"

#include <cmath>

#include "ops/support/pointwise.h"

namespace tw::impl {
namespace {

using kernels::Curve;

/// Integers are whole already.
template <typename Round>
Tensor rounded(Out out, const Tensor& self, Round round) {
  return isIntegral(self.dtype()) ? pointwise<kInteger>(out, std::identity(), self)
                                  : pointwise<kFloating>(out, round, self);
}

}  // namespace

Tensor exp(Out out, const Tensor& self) {
  return pointwiseCurve<kMath, Curve::Exp>(out, [](auto x) { return std::exp(x); }, self);
}

Tensor log(Out out, const Tensor& self) {
  return pointwise<kMath>(out, [](auto x) { return std::log(x); }, self);
}

Tensor sqrt(Out out, const Tensor& self) {
  return pointwise<kMath>(out, [](auto x) { return std::sqrt(x); }, self);
}

Tensor rsqrt(Out out, const Tensor& self) {
  return pointwise<kMath>(out, []<typename T>(T x) { return T(1) / std::sqrt(x); }, self);
}

Tensor sin(Out out, const Tensor& self) {
  return pointwise<kMath>(out, [](auto x) { return std::sin(x); }, self);
}

Tensor cos(Out out, const Tensor& self) {
  return pointwise<kMath>(out, [](auto x) { return std::cos(x); }, self);
}

Tensor tanh(Out out, const Tensor& self) {
  return pointwiseCurve<kMath, Curve::Tanh>(out, [](auto x) { return std::tanh(x); }, self);
}

Tensor erf(Out out, const Tensor& self) {
  return pointwiseCurve<kRealMath, Curve::Erf>(out, [](auto x) { return std::erf(x); }, self);
}

Tensor floor(Out out, const Tensor& self) {
  return rounded(out, self, [](auto x) { return std::floor(x); });
}

Tensor ceil(Out out, const Tensor& self) {
  return rounded(out, self, [](auto x) { return std::ceil(x); });
}

Tensor trunc(Out out, const Tensor& self) {
  return rounded(out, self, [](auto x) { return std::trunc(x); });
}

Tensor round(Out out, const Tensor& self) {
  return rounded(out, self, [](auto x) { return std::nearbyint(x); });
}

}  // namespace tw::impl
