#include "ops/products.h"

#include "core/tensor_arg.h"
#include "ops/arithmetic.h"
#include "ops/complex_parts.h"
#include "ops/joining.h"
#include "ops/matmul.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"

namespace tw::impl {
namespace {

void checkOperands(const TensorArg& first, Int firstDims, const TensorArg& second, Int secondDims) {
  checkDim(first, firstDims);
  checkDim(second, secondDims);
  checkSameDtype(second, first);
}

/// So that products are not rounded to 16 bits before they are added.
Tensor widened(const Tensor& tensor) {
  return isFloating(tensor.dtype()) ? castTo(tensor, wideTypeOf(tensor.dtype())) : tensor;
}

Tensor sumOfProducts(const Tensor& first, const Tensor& second, Int dim) {
  TW_CHECK_AS(NotSupported, first.dtype() != ScalarType::Bool, "bool is not supported");
  return castTo(ops::sum(ops::mul(widened(first), widened(second)), IntList{dim}), first.dtype());
}

/// Finds the order of multiplication that takes the fewest operations, by dynamic programming over runs of the chain.
class MatrixChain {
 public:
  explicit MatrixChain(TensorList matrices) : matrices_(matrices) {
    const std::size_t count = matrices.size();
    TW_CHECK_AS(Range, count <= 1024, "a chain of {} matrices is too long", count);
    plans_.resize(count * count);
    for (std::size_t last = 1; last < count; ++last) {
      for (std::size_t first = last; first-- > 0;) {
        const double area = static_cast<double>(matrices[first].size(0)) * static_cast<double>(matrices[last].size(1));
        for (std::size_t split = first; split < last; ++split) {
          const double cost = plan(first, split).cost + plan(split + 1, last).cost +
                              area * static_cast<double>(matrices[split].size(1));
          if (split == first || cost < plan(first, last).cost) plan(first, last) = {cost, split};
        }
      }
    }
  }

  Tensor product(std::size_t first, std::size_t last) {
    if (first == last) return matrices_[first];
    const std::size_t split = plan(first, last).split;
    return ops::mm(product(first, split), product(split + 1, last));
  }

 private:
  struct Plan {
    double cost = 0;
    std::size_t split = 0;  ///< The last matrix of the left factor.
  };

  Plan& plan(std::size_t first, std::size_t last) { return plans_[first * matrices_.size() + last]; }

  TensorList matrices_;
  std::vector<Plan> plans_;
};

}  // namespace

Tensor dot(const Tensor& self, const Tensor& other) {
  const TensorArg otherArg(other, "other", 2);
  checkOperands({self, "self", 1}, 1, otherArg, 1);
  checkSize(otherArg, self.sizes());
  return sumOfProducts(self, other, 0);
}

Tensor vdot(const Tensor& self, const Tensor& other) { return ops::dot(ops::conj(self), other); }

Tensor linalg_vecdot(const Tensor& x, const Tensor& y, Int dim) {
  TW_CHECK(!isIntegral(x.dtype()), "expected a floating-point or complex dtype, but got {}", x.dtype());
  checkSameDtype({y, "y", 2}, {x, "x", 1});
  return sumOfProducts(ops::conj(x), y, dim);
}

Tensor mv(const Tensor& self, const Tensor& vector) {
  checkOperands({self, "self", 1}, 2, {vector, "vec", 2}, 1);
  return ops::matmul(self, vector);
}

Tensor addmv(const Tensor& self, const Tensor& matrix, const Tensor& vector, const Scalar& beta, const Scalar& alpha) {
  checkOperands({matrix, "mat", 2}, 2, {vector, "vec", 3}, 1);
  return ops::squeeze(ops::addmm(ops::unsqueeze(self, -1), matrix, ops::unsqueeze(vector, 1), beta, alpha), 1);
}

Tensor outer(const Tensor& self, const Tensor& other) {
  checkDim(TensorArg(self, "self", 1), 1);
  checkDim(TensorArg(other, "vec2", 2), 1);
  return ops::mul(ops::unsqueeze(self, 1), other);
}

Tensor addr(const Tensor& self, const Tensor& first, const Tensor& second, const Scalar& beta, const Scalar& alpha) {
  checkDim(TensorArg(first, "vec1", 2), 1);
  checkDim(TensorArg(second, "vec2", 3), 1);
  const ScalarType dtype = resultType({&self, &first, &second});
  TW_CHECK(!isIntegral(dtype) || (beta.isIntegral() && alpha.isIntegral()),
           "'beta' and 'alpha' must be integers for {}", dtype);
  const ScalarType wide = wideTypeOf(dtype);
  const Tensor column = ops::unsqueeze(castTo(first, wide), 1);
  return castTo(ops::addmm(castTo(self, wide), column, ops::unsqueeze(castTo(second, wide), 0), beta, alpha), dtype);
}

Tensor addbmm(const Tensor& self, const Tensor& first, const Tensor& second, const Scalar& beta, const Scalar& alpha) {
  const TensorArg secondArg(second, "batch2", 3);
  checkOperands({first, "batch1", 2}, 3, secondArg, 3);
  checkSize(secondArg, {first.size(0), first.size(2), second.size(2)});
  return ops::addmm(self, ops::flatten(ops::transpose(first, 0, 1), 1), ops::flatten(second, 0, 1), beta, alpha);
}

Tensor kron(const Tensor& self, const Tensor& other) {
  Shape blocks;
  Shape within;
  Shape sizes;
  for (Int dim = -std::max(self.dim(), other.dim()); dim < 0; ++dim) {
    const Int outer = dim + self.dim() < 0 ? 1 : self.size(dim);
    const Int inner = dim + other.dim() < 0 ? 1 : other.size(dim);
    blocks.append(IntList{outer, 1});
    within.append(IntList{1, inner});
    sizes.push_back(checkedMultiply(outer, inner));
  }
  return ops::reshape(ops::mul(ops::reshape(self, blocks), ops::reshape(other, within)), sizes);
}

Tensor linalg_cross(const Tensor& self, const Tensor& other, Int dim) {
  const TensorArg selfArg(self, "self", 1);
  const TensorArg otherArg(other, "other", 2);
  checkOperands(selfArg, self.dim(), otherArg, self.dim());
  checkSize(selfArg, dim, 3);
  checkSize(otherArg, dim, 3);
  const Tensor a = widened(self);
  const Tensor b = widened(other);
  const auto term = [&](Int i, Int j) { return ops::mul(ops::select(a, dim, i), ops::select(b, dim, j)); };
  const auto minor = [&](Int i, Int j) { return ops::sub(term(i, j), term(j, i)); };
  return castTo(ops::stack({minor(1, 2), minor(2, 0), minor(0, 1)}, dim), self.dtype());
}

Tensor cross(const Tensor& self, const Tensor& other, std::optional<Int> dim) {
  const IntList sizes = self.sizes();
  const Int firstOfThree = std::ranges::find(sizes, 3) - sizes.begin();
  TW_CHECK(dim || firstOfThree < self.dim(), "{} has no dimension of size 3", self);
  return ops::linalg_cross(self, other, dim.value_or(firstOfThree));
}

Tensor linalg_multi_dot(TensorList tensors) {
  TW_CHECK(tensors.size() >= 2, "expected at least two tensors, but got {}", tensors.size());
  std::vector<Tensor> matrices(tensors.begin(), tensors.end());
  Shape added;
  for (const Int end : {0, -1}) {
    Tensor& matrix = end == 0 ? matrices.front() : matrices.back();
    if (matrix.dim() != 1) continue;
    matrix = ops::unsqueeze(matrix, end);
    added.push_back(end);
  }
  return ops::squeeze(ops::chain_matmul(matrices), added);
}

Tensor chain_matmul(TensorList matrices) {
  TW_CHECK(!matrices.empty(), "expected at least one matrix");
  for (const Tensor& matrix : matrices) TW_CHECK(matrix.dim() == 2, "expected matrices, but got {}", matrix);
  return matrices.size() == 1 ? copyOf(matrices[0]) : MatrixChain(matrices).product(0, matrices.size() - 1);
}

}  // namespace tw::impl
