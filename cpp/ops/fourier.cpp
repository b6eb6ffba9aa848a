#include "ops/fourier.h"

#include <cmath>

#include "core/tensor_arg.h"
#include "ops/complex_parts.h"
#include "ops/creation.h"
#include "ops/joining.h"
#include "ops/rearranging.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/fourier_plan.h"
#include "ops/support/rows.h"

namespace tw::impl {
namespace {

using Norm = std::optional<std::string_view>;

enum Normalization : std::uint8_t { kUnscaled, kByRootOfLength, kByLength };

enum class Pass : std::uint8_t { Forward, Backward, FromReal, ToReal };

/// One unscaled transform of `length` points, in double precision.
Tensor transformAlong(const Tensor& input, Int dim, Int length, Pass pass) {
  const Rows rows(input, IntList{dim}, pass == Pass::FromReal ? ScalarType::Double : ScalarType::ComplexDouble);
  const Int resultLength = pass == Pass::FromReal ? length / 2 + 1 : length;
  Tensor result = rows.mapped(pass == Pass::ToReal ? ScalarType::Double : ScalarType::ComplexDouble, resultLength);
  if (!result.hasValues()) return result;
  FourierPlan plan(toIndex(length));
  for (Index i = 0; i < rows.count(); ++i) {
    const Index start = i * toIndex(resultLength);
    switch (pass) {
      case Pass::Forward: plan.forward(rows.row<Complex>(i), result.data<Complex>() + start); break;
      case Pass::Backward: plan.backward(rows.row<Complex>(i), result.data<Complex>() + start); break;
      case Pass::FromReal: plan.forward(rows.row<double>(i), result.data<Complex>() + start); break;
      case Pass::ToReal: plan.backward(rows.row<Complex>(i), result.data<double>() + start); break;
    }
  }
  return result;
}

Tensor transformEach(Tensor signal, IntList dims, Pass pass) {
  for (const Int dim : dims) signal = transformAlong(signal, dim, signal.size(dim), pass);
  return signal;
}

void checkLength(Int length) { TW_CHECK(length >= 1, "a transform needs at least one point, but got {}", length); }

void checkSignal(const Tensor& self, IntList dims, ScalarType single, ScalarType twice) {
  checkDtype({self, "self", 1}, {single, twice});
  dimSet(dims, self.dim());
  for (const Int dim : dims) checkLength(self.size(dim));
}

Int lastOf(IntList dims) {
  TW_CHECK(!dims.empty(), "a real transform needs at least one dimension");
  return dims.back();
}

/// Scales a transform for a signal of these sizes, and lays it out as PyTorch does, with `dims` innermost.
Tensor finish(const Tensor& transform, IntList signalSizes, IntList dims, Int normalization, ScalarType dtype) {
  TW_CHECK(normalization >= kUnscaled && normalization <= kByLength, "'normalization' must be 0, 1 or 2, but got {}",
           normalization);
  const DimSet along = dimSet(dims, transform.dim());
  Shape order;
  double points = 1;
  for (const bool isTransformed : {false, true}) {
    for (Int dim = 0; dim < transform.dim(); ++dim) {
      if (along[dim] != isTransformed) continue;
      order.push_back(dim);
      if (isTransformed) points *= static_cast<double>(signalSizes[dim]);
    }
  }
  if (normalization != kUnscaled && !dims.empty() && transform.hasValues()) {
    const Tensor parts = isComplex(transform.dtype()) ? ops::view_as_real(transform) : transform;
    const double scale = 1 / (normalization == kByLength ? points : std::sqrt(points));
    for (double& part : std::span(parts.data<double>(), toIndex(parts.numel()))) part *= scale;
  }
  Tensor result = Tensor::empty({transform.sizes(), stridesInOrder(transform.sizes(), order)}, dtype);
  copyInto(result, transform);
  return result;
}

Normalization normalizationFor(Norm norm, bool forward) {
  const std::string_view name = norm.value_or("backward");
  if (name == "ortho") return kByRootOfLength;
  TW_CHECK(name == "forward" || name == "backward", "'norm' must be 'forward', 'backward' or 'ortho', but got '{}'",
           name);
  return forward == (name == "forward") ? kByLength : kUnscaled;
}

/// The last `count` dimensions, unless others are given.
Shape dimsOrLast(std::optional<IntList> dims, Int count) {
  if (dims) return {*dims};
  Shape last;
  for (Int dim = -count; dim < 0; ++dim) last.push_back(dim);
  return last;
}

/// The input of a public transform, trimmed or padded to the lengths that were asked for. -1 keeps a length.
struct Signal {
  Signal(const Tensor& self, std::optional<IntList> lengths, std::optional<IntList> givenDims, bool isHalf = false)
      : values(castTo(self, floatingTypeOf(self.dtype()))),
        dims(dimsOrLast(givenDims, lengths ? std::ssize(*lengths) : self.dim())) {
    TW_CHECK(!lengths || lengths->size() == dims.size(), "the lengths {} do not pair with the dimensions {}", *lengths,
             dims);
    dimSet(dims, self.dim());
    for (std::size_t i = 0; i < dims.size(); ++i) {
      const bool isHalved = isHalf && i + 1 == dims.size();
      const Int size = self.size(dims[i]);
      lastLength = isHalved ? 2 * (size - 1) : size;
      if (lengths && (*lengths)[i] != -1) lastLength = (*lengths)[i];
      checkLength(lastLength);
      resize(dims[i], isHalved ? lastLength / 2 + 1 : lastLength);
    }
  }

  void resize(Int dim, Int size) {
    if (size <= values.size(dim)) {
      values = ops::narrow(values, dim, 0, size);
    } else {
      values =
          ops::cat({values, ops::zeros(withSize(values.sizes(), dim, size - values.size(dim)), values.dtype())}, dim);
    }
  }

  Tensor asComplex() const {
    checkDtype({values, "self", 1},
               {ScalarType::Float, ScalarType::Double, ScalarType::ComplexFloat, ScalarType::ComplexDouble});
    return castTo(values, complexTypeOf(values.dtype()));
  }

  Tensor values;
  Shape dims;
  Int lastLength = 1;
};

Tensor shifted(const Tensor& self, std::optional<IntList> givenDims, Int direction) {
  const Shape dims = dimsOrLast(givenDims, self.dim());
  Shape shifts;
  for (const Int dim : dims) shifts.push_back(direction * (self.size(dim) / 2));
  return dims.empty() ? copyOf(self) : ops::roll(self, shifts, dims);
}

/// The first `count` frequencies of `length` samples, of which those from `firstNegative` on have wrapped around.
Tensor frequencies(Int length, double spacing, Int count, Int firstNegative, std::optional<ScalarType> dtype) {
  TW_CHECK(length >= 0, "'n' must not be negative, but got {}", length);
  TW_CHECK(!dtype || !isIntegral(*dtype), "expected a floating-point or complex dtype, but got {}", *dtype);
  const Tensor result = Tensor::empty({count}, ScalarType::Double);
  for (Index i = 0; result.hasValues() && i < count; ++i) {
    result.data<double>()[i] =
        static_cast<double>(i < firstNegative ? i : i - length) / (static_cast<double>(length) * spacing);
  }
  return castTo(result, dtype.value_or(ScalarType::Float));
}

}  // namespace

Tensor internal_fft_c2c(const Tensor& self, IntList dims, Int normalization, bool forward) {
  checkSignal(self, dims, ScalarType::ComplexFloat, ScalarType::ComplexDouble);
  const Tensor transform = transformEach(self, dims, forward ? Pass::Forward : Pass::Backward);
  return finish(transform, self.sizes(), dims, normalization, self.dtype());
}

Tensor internal_fft_r2c(const Tensor& self, IntList dims, Int normalization, bool onesided) {
  checkSignal(self, dims, ScalarType::Float, ScalarType::Double);
  const Int last = lastOf(dims);
  const Tensor first = transformAlong(self, last, self.size(last), onesided ? Pass::FromReal : Pass::Forward);
  const Tensor transform = transformEach(first, dims.first(dims.size() - 1), Pass::Forward);
  return finish(transform, self.sizes(), dims, normalization, complexTypeOf(self.dtype()));
}

Tensor internal_fft_c2r(const Tensor& self, IntList dims, Int normalization, Int lastLength) {
  checkSignal(self, dims, ScalarType::ComplexFloat, ScalarType::ComplexDouble);
  checkLength(lastLength);
  const Int last = lastOf(dims);
  const Tensor half =
      transformEach(ops::narrow(self, last, 0, lastLength / 2 + 1), dims.first(dims.size() - 1), Pass::Backward);
  const Tensor signal = transformAlong(half, last, lastLength, Pass::ToReal);
  return finish(signal, signal.sizes(), dims, normalization, realTypeOf(self.dtype()));
}

Tensor fft_fftn(const Tensor& self, std::optional<IntList> lengths, std::optional<IntList> dims, Norm norm) {
  const Signal signal(self, lengths, dims);
  return ops::internal_fft_c2c(signal.asComplex(), signal.dims, normalizationFor(norm, true), true);
}

Tensor fft_ifftn(const Tensor& self, std::optional<IntList> lengths, std::optional<IntList> dims, Norm norm) {
  const Signal signal(self, lengths, dims);
  return ops::internal_fft_c2c(signal.asComplex(), signal.dims, normalizationFor(norm, false), false);
}

Tensor fft_rfftn(const Tensor& self, std::optional<IntList> lengths, std::optional<IntList> dims, Norm norm) {
  const Signal signal(self, lengths, dims);
  return ops::internal_fft_r2c(signal.values, signal.dims, normalizationFor(norm, true), true);
}

Tensor fft_irfftn(const Tensor& self, std::optional<IntList> lengths, std::optional<IntList> dims, Norm norm) {
  const Signal signal(self, lengths, dims, true);
  return ops::internal_fft_c2r(signal.asComplex(), signal.dims, normalizationFor(norm, false), signal.lastLength);
}

Tensor fft_hfftn(const Tensor& self, std::optional<IntList> lengths, std::optional<IntList> dims, Norm norm) {
  const Signal signal(ops::conj(self), lengths, dims, true);
  return ops::internal_fft_c2r(signal.asComplex(), signal.dims, normalizationFor(norm, true), signal.lastLength);
}

Tensor fft_ihfftn(const Tensor& self, std::optional<IntList> lengths, std::optional<IntList> dims, Norm norm) {
  const Signal signal(self, lengths, dims);
  return ops::conj(ops::internal_fft_r2c(signal.values, signal.dims, normalizationFor(norm, false), true));
}

Tensor fft_fftshift(const Tensor& self, std::optional<IntList> dims) { return shifted(self, dims, 1); }

Tensor fft_ifftshift(const Tensor& self, std::optional<IntList> dims) { return shifted(self, dims, -1); }

Tensor fft_fftfreq(Int length, double spacing, std::optional<ScalarType> dtype) {
  return frequencies(length, spacing, length, length - length / 2, dtype);
}

Tensor fft_rfftfreq(Int length, double spacing, std::optional<ScalarType> dtype) {
  return frequencies(length, spacing, length / 2 + 1, length / 2 + 1, dtype);
}

}  // namespace tw::impl
