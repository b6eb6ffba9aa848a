#include "ops/support/matrices.h"

#include "ops/creation.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"

namespace tw::linalg {
namespace {

ScalarType preciseTypeOf(ScalarType dtype) { return isComplex(dtype) ? ScalarType::ComplexDouble : ScalarType::Double; }

}  // namespace

void checkMatrices(const TensorArg& arg) {
  using enum ScalarType;
  checkDimRange(arg, 2, kMaxDimensions);
  checkDtype(arg, {Float, Double, ComplexFloat, ComplexDouble});
}

void checkSquare(const TensorArg& arg) {
  checkMatrices(arg);
  TW_CHECK(arg->size(-2) == arg->size(-1), "expected {} to hold square matrices, but got {}", arg, *arg);
}

void checkSystem(const TensorArg& coefficients, const TensorArg& values, bool left) {
  checkSquare(coefficients);
  checkMatrices(values);
  checkSameDtype(values, coefficients);
  checkSize(values, left ? -2 : -1, coefficients->size(-1));
}

bool holdsVectors(const Tensor& values, const Tensor& coefficients) {
  return values.dim() == 1 || values.sizes() == IntList(coefficients.sizes().first(coefficients.dim() - 1));
}

IntList batchOf(const Tensor& matrices) { return matrices.sizes().first(matrices.dim() - 2); }

Shape broadcastBatch(const Tensor& first, const Tensor& second) {
  return broadcastSizes(batchOf(first), batchOf(second));
}

Shape vectorSizes(IntList batch, Int length) {
  Shape sizes(batch);
  sizes.push_back(length);
  return sizes;
}

Shape matrixSizes(IntList batch, Int rows, Int columns) { return vectorSizes(vectorSizes(batch, rows), columns); }

Int diagonalLength(const Tensor& matrices) { return std::min(matrices.size(-2), matrices.size(-1)); }

Tensor inBatch(const Tensor& matrices, IntList batch) {
  return ops::expand(matrices, matrixSizes(batch, matrices.size(-2), matrices.size(-1)));
}

Tensor transposed(const Tensor& matrices) { return ops::transpose(matrices, -2, -1); }

Tensor precise(const Tensor& tensor) { return castTo(tensor, preciseTypeOf(tensor.dtype())); }

Tensor byColumns(const Tensor& matrices, ScalarType dtype) {
  return transposed(copyOf(transposed(matrices), dtype, MemoryFormat::Contiguous));
}

Tensor workingCopy(const Tensor& matrices) { return byColumns(matrices, preciseTypeOf(matrices.dtype())); }

Tensor identities(IntList batch, Int rows, Int columns, ScalarType dtype) {
  Tensor result = transposed(ops::zeros(matrixSizes(batch, columns, rows), dtype));
  fill(ops::diagonal(result, 0, -2, -1), 1);
  return result;
}

void checkInfo(const Tensor& info, std::string_view failure) {
  if (!info.hasValues()) return;
  const Tensor statuses = contiguousAs(info, ScalarType::Long);
  for (Index item = 0; item < statuses.numel(); ++item) {
    const Int status = statuses.data<Int>()[item];
    TW_CHECK(status == 0, "the matrix{} {}: its factorization fails at diagonal element {}",
             info.dim() > 0 ? format(" at position {} of the batch", item) : "", failure, status);
  }
}

Index matricesWithValues(const Tensor& matrices) {
  return matrices.hasValues() ? toIndex(elementCount(batchOf(matrices))) : 0;
}

Index matrixOffset(const Tensor& matrices, Index item) {
  Index offset = 0;
  for (Int dim = matrices.dim() - 3; dim >= 0; --dim) {
    const Index size = toIndex(matrices.sizes()[dim]);
    offset += item % size * toIndex(matrices.strides()[dim]);
    item /= size;
  }
  return offset;
}

void mirrorLower(const Tensor& work, bool hermitian) {
  forEachMatrix(work, [hermitian](auto a, Index) {
    for (Index j = 0; j < a.columns; ++j) {
      if (hermitian) a(j, j) = std::real(a(j, j));
      for (Index i = 0; i < j; ++i) a(i, j) = hermitian ? conjugate(a(j, i)) : a(j, i);
    }
  });
}

void addMultiple(double* sums, const double* values, double factor, Index count) {
#pragma clang loop vectorize(assume_safety) interleave_count(2)
  for (Index i = 0; i < count; ++i) sums[i] += factor * values[i];
}

// Complex products are spelt out, since the operator checks each one for NaN.
void addMultiple(Complex* sums, const Complex* values, Complex factor, Index count) {
  const Complex turned(-factor.imag(), factor.real());
  for (Index i = 0; i < count; ++i) sums[i] += factor * values[i].real() + turned * values[i].imag();
}

double innerProduct(const double* first, const double* second, Index count) {
  double sum = 0;
#pragma clang loop vectorize(enable) interleave_count(2)
  for (Index i = 0; i < count; ++i) sum += first[i] * second[i];
  return sum;
}

Complex innerProduct(const Complex* first, const Complex* second, Index count) {
  Complex byReal;
  Complex byImaginary;
  for (Index i = 0; i < count; ++i) {
    byReal += first[i].real() * second[i];
    byImaginary += first[i].imag() * second[i];
  }
  return {byReal.real() + byImaginary.imag(), byReal.imag() - byImaginary.real()};
}

}  // namespace tw::linalg
