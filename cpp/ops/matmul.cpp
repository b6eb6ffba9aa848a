#include "ops/matmul.h"

#include "core/tensor_arg.h"
#include "kernels/gemm.h"
#include "ops/arithmetic.h"
#include "ops/reshaping.h"
#include "ops/support/copy.h"

namespace tw::impl {
namespace {

/// All but the last dimension as one.
Tensor asMatrix(const Tensor& tensor) {
  return ops::reshape(tensor, {sizeBetween(tensor.sizes(), 0, tensor.dim() - 1), tensor.size(-1)});
}

Tensor withContiguousRows(const Tensor& tensor) { return tensor.stride(-1) == 1 ? tensor : tw::contiguous(tensor); }

template <typename T>
void multiplyPlainly(const Tensor& left, const Tensor& right, const Tensor& output) {
  const Index rows = toIndex(output.size(1));
  const Index columns = toIndex(output.size(2));
  const Index depth = toIndex(left.size(2));
  for (Index item = 0; item < output.size(0); ++item) {
    for (Index row = 0; row < rows; ++row) {
      T* const sums = output.data<T>() + (item * rows + row) * columns;
      const T* const factors = left.data<T>() + item * left.stride(0) + row * left.stride(1);
      const T* values = right.data<T>() + item * right.stride(0);
      std::fill_n(sums, columns, T());
      for (Index k = 0, step = toIndex(right.stride(1)); k < depth; ++k, values += step) {
#pragma clang loop vectorize(assume_safety)
        for (Index column = 0; column < columns; ++column) sums[column] += factors[k] * values[column];
      }
    }
  }
}

/// Two batches of matrices whose sizes have been checked. The result is in their wide type, and so is `bias`,
/// which only float32 takes.
Tensor multiplyBatches(const Tensor& first, const Tensor& second, const Tensor& bias = {}) {
  TW_CHECK(first.size(2) == second.size(1), "matrices of shapes {} and {} cannot be multiplied",
           first.sizes().subspan(1), second.sizes().subspan(1));
  TW_CHECK_AS(NotSupported, first.dtype() != ScalarType::Bool, "bool is not supported");
  const ScalarType wide = wideTypeOf(first.dtype());
  const Tensor output = Tensor::empty({first.size(0), first.size(1), second.size(2)}, wide);
  if (!output.hasValues()) return output;
  // One column would leave most of a vector idle. The transposed product has one row, and lies the same in memory.
  const bool isTransposed = wide == ScalarType::Float && output.size(2) == 1 && !bias.defined();
  const Tensor left = withContiguousRows(castTo(isTransposed ? ops::transpose(second, 1, 2) : first, wide));
  const Tensor right = castTo(isTransposed ? ops::transpose(first, 1, 2) : second, wide);
  visitWideType(wide, [&]<typename T>() {
    if constexpr (std::same_as<T, float>) {
      const Index columns = toIndex(right.size(2));
      kernels::multiplyBatch(
          {toIndex(output.size(0)), toIndex(left.stride(0)), toIndex(right.stride(0))}, left.data<float>(),
          toIndex(left.stride(1)), {right.data<float>(), toIndex(right.stride(1)), toIndex(right.stride(2))},
          toIndex(left.size(2)),
          {output.data<float>(), columns, toIndex(left.size(1)), columns, {.bias = bias.optionalData<float>()}});
    } else {
      multiplyPlainly<T>(left, withContiguousRows(right), output);
    }
  });
  return output;
}

Tensor multiplyMatrices(const Tensor& first, const Tensor& second, const Tensor& bias = {}) {
  return ops::squeeze(multiplyBatches(ops::unsqueeze(first, 0), ops::unsqueeze(second, 0), bias), 0);
}

void checkOperands(const TensorArg& first, const TensorArg& second, Int dims) {
  checkDim(first, dims);
  checkDim(second, dims);
  checkSameDtype(second, first);
  if (dims == 3) checkSize(second, 0, first->size(0));
}

bool isFusibleBias(const Tensor& bias, Int columns) {
  return wideTypeOf(bias.dtype()) == ScalarType::Float && bias.sizes() == IntList{columns};
}

/// With a `beta` of zero, `self` is ignored, NaN and all.
Tensor addScaled(const Tensor& self, const Tensor& product, const Scalar& beta, const Scalar& alpha) {
  const Tensor addend = broadcastTo(self, product.sizes());
  const auto scaled = [](const Tensor& tensor, const Scalar& factor) {
    return factor.equals(1) ? tensor : ops::mul(tensor, isIntegral(tensor.dtype()) ? Scalar(factor.to<Int>()) : factor);
  };
  return beta.equals(0) ? scaled(product, alpha) : ops::add(scaled(product, alpha), scaled(addend, beta));
}

}  // namespace

Tensor mm(const Tensor& self, const Tensor& other) {
  checkOperands({self, "self", 1}, {other, "mat2", 2}, 2);
  return castTo(multiplyMatrices(self, other), self.dtype());
}

Tensor bmm(const Tensor& self, const Tensor& other) {
  checkOperands({self, "self", 1}, {other, "mat2", 2}, 3);
  return castTo(multiplyBatches(self, other), self.dtype());
}

Tensor matmul(const Tensor& self, const Tensor& other) {
  checkDimRange(TensorArg(self, "self", 1), 1, kMaxDimensions);
  checkDimRange(TensorArg(other, "other", 2), 1, kMaxDimensions);
  checkSameDtype({other, "other", 2}, {self, "self", 1});
  if (other.dim() == 1) return ops::squeeze(matmul(self, ops::unsqueeze(other, 1)), -1);
  if (other.dim() == 2) return ops::view(ops::mm(asMatrix(self), other), withSize(self.sizes(), -1, other.size(1)));
  if (self.dim() == 1) return ops::squeeze(matmul(ops::unsqueeze(self, 0), other), -2);

  const Shape batch = broadcastSizes(self.sizes().first(self.dim() - 2), other.sizes().first(other.dim() - 2));
  const auto inBatch = [&](Int rows, Int columns) {
    Shape sizes = batch;
    sizes.append(IntList{rows, columns});
    return sizes;
  };
  const auto flattened = [&](const Tensor& tensor) {
    return ops::reshape(ops::expand(tensor, inBatch(-1, -1)), {elementCount(batch), tensor.size(-2), tensor.size(-1)});
  };
  return ops::view(ops::bmm(flattened(self), flattened(other)), inBatch(self.size(-2), other.size(-1)));
}

Tensor addmm(const Tensor& self, const Tensor& first, const Tensor& second, const Scalar& beta, const Scalar& alpha) {
  checkOperands({first, "mat1", 2}, {second, "mat2", 3}, 2);
  checkSameDtype({self, "self", 1}, {first, "mat1", 2});
  if (beta.equals(1) && alpha.equals(1) && isFusibleBias(self, second.size(1)))
    return castTo(multiplyMatrices(first, second, contiguousWide(self)), self.dtype());
  return castTo(addScaled(self, multiplyMatrices(first, second), beta, alpha), self.dtype());
}

Tensor baddbmm(const Tensor& self, const Tensor& first, const Tensor& second, const Scalar& beta, const Scalar& alpha) {
  checkOperands({first, "batch1", 2}, {second, "batch2", 3}, 3);
  checkSameDtype({self, "self", 1}, {first, "batch1", 2});
  return castTo(addScaled(self, multiplyBatches(first, second), beta, alpha), self.dtype());
}

Tensor linear(const Tensor& input, const Tensor& weight, const Tensor& bias) {
  const TensorArg inputArg(input, "input", 1);
  const TensorArg weightArg(weight, "weight", 2);
  checkDimRange(weightArg, 1, 2);
  checkSize(inputArg, -1, weight.size(-1));
  checkSameDtype(weightArg, inputArg);
  checkSameDtype({bias, "bias", 3}, inputArg);
  if (bias.defined() && weight.dim() == 2 && isFusibleBias(bias, weight.size(0))) {
    return ops::view(ops::addmm(bias, asMatrix(input), ops::t(weight)), withSize(input.sizes(), -1, weight.size(0)));
  }
  const Tensor product = ops::matmul(input, ops::t(weight));
  return bias.defined() ? addScaled(bias, product, 1, 1) : product;
}

}  // namespace tw::impl
