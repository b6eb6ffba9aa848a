// Bunch and Kaufman's factorization, whose block diagonal has blocks of one or two rows. Each pivot is the row, counted
// from 1, that was swapped with the last row of its block. Both pivots of a block of two are that number negated.
// Real matrices go through complex arithmetic.

#include "ops/ldl.h"

#include "ops/creation.h"
#include "ops/diagonals.h"
#include "ops/reshaping.h"
#include "ops/support/matrices.h"

namespace tw::impl {
namespace {

using namespace linalg;

using View = MatrixView<Complex>;

/// (1 + sqrt(17)) / 8, which gives the least bound on the growth of elements.
constexpr double kThreshold = 0.6403882032022076;

struct Block {
  Index size;
  Index swapped;
};

/// The next block of a matrix that has both its triangles.
Block chooseBlock(View a) {
  if (a.rows == 1) return {1, 0};
  const Index row = 1 + findPivot(a.at(1, 0), a.rows - 1);
  const double corner = pivotSize(a(0, 0));
  const double inColumn = pivotSize(a(row, 0));
  double inRow = 0;
  for (Index i = 0; i < a.rows; ++i) inRow = i == row ? inRow : std::max(inRow, pivotSize(a(i, row)));
  if (inColumn == 0 || corner >= kThreshold * inColumn * (inColumn / inRow)) return {1, 0};
  return {pivotSize(a(row, row)) >= kThreshold * inRow ? 1 : 2, row};
}

/// Replaces (x, y) with the solution of the system with the rows (a, b) and (c, d). `b` and `c` are its large elements.
void solvePair(Complex a, Complex b, Complex c, Complex d, Complex& x, Complex& y) {
  const Complex first = x / b;
  const Complex second = y / c;
  a /= b;
  d /= c;
  x = (d * first - second) / (a * d - 1.0);
  y = (a * second - first) / (a * d - 1.0);
}

/// Gives the position of the first zero pivot, counted from 1, or 0.
Index factor(View whole, std::int32_t* pivots, bool hermitian) {
  Index firstZero = 0;
  for (Index k = 0; k < whole.rows;) {
    const View a = whole.from(k, k);
    const auto [size, swapped] = chooseBlock(a);
    a.swapRows(size - 1, swapped);
    if (swapped != size - 1) std::swap_ranges(a.at(0, swapped), a.at(a.rows, swapped), a.at(0, size - 1));
    std::fill_n(pivots + k, size, (size == 1 ? 1 : -1) * (k + swapped + 1));

    if (size == 2) {
      for (Index i = 2; i < a.rows; ++i) solvePair(a(0, 0), a(1, 0), a(0, 1), a(1, 1), a(i, 0), a(i, 1));
    } else if (a(0, 0) != 0.0) {
      divide(a.at(1, 0), a(0, 0), a.rows - 1);
    } else if (firstZero == 0) {
      firstZero = k + 1;
    }
    for (Index j = size; j < a.columns; ++j) {
      for (Index i = 0; i < size; ++i) addMultiple(a.at(size, j), a.at(size, i), -a(i, j), a.rows - size);
      if (hermitian) a(j, j).imag(0);
    }
    k += size;
  }
  return firstZero;
}

std::vector<Block> readBlocks(const Int* pivots, Index count) {
  std::vector<Block> blocks;
  for (Index k = 0; k < count; k += blocks.back().size) {
    const Int pivot = pivots[k];
    const bool isPaired = pivot < 0 && k + 1 < count && pivots[k + 1] == pivot;
    TW_CHECK(isPaired ? pivot >= -count : pivot > 0 && pivot <= count, "the pivot {} at position {} is not valid",
             pivot, k);
    blocks.push_back({isPaired ? 2 : 1, toIndex(std::abs(pivot) - 1)});
  }
  return blocks;
}

void solve(View a, std::span<const Block> blocks, Complex* x, bool hermitian) {
  const auto mirrored = [&](Index i, Index j) { return hermitian ? std::conj(a(i, j)) : a(i, j); };
  Index k = 0;
  for (const auto [size, swapped] : blocks) {
    const Index end = k + size;
    std::swap(x[end - 1], x[swapped]);
    for (Index j = k; j < end; ++j) addMultiple(x + end, a.at(end, j), -x[j], a.rows - end);
    if (size == 1) {
      x[k] /= hermitian ? a(k, k).real() : a(k, k);
    } else {
      solvePair(a(k, k), mirrored(k + 1, k), a(k + 1, k), a(k + 1, k + 1), x[k], x[k + 1]);
    }
    k = end;
  }
  for (std::size_t remaining = blocks.size(); remaining > 0; --remaining) {
    const auto [size, swapped] = blocks[remaining - 1];
    for (Index j = k - size; j < k; ++j) {
      for (Index i = k; i < a.rows; ++i) x[j] -= mirrored(i, j) * x[i];
    }
    std::swap(x[k - 1], x[swapped]);
    k -= size;
  }
}

}  // namespace

TensorTriple linalg_ldl_factor_ex(const Tensor& self, bool hermitian, bool checkErrors) {
  checkSquare({self, "self", 1});
  const Tensor work = byColumns(self, ScalarType::ComplexDouble);
  mirrorLower(work, hermitian);
  const Tensor pivots = Tensor::empty(vectorSizes(batchOf(self), self.size(-1)), ScalarType::Int);
  const Tensor info = ops::zeros(batchOf(self), ScalarType::Int);
  for (Index item = 0, count = matricesWithValues(work); item < count; ++item) {
    const View a(work, item);
    info.data<std::int32_t>()[item] = factor(a, pivots.data<std::int32_t>() + item * a.rows, hermitian);
  }
  if (checkErrors) checkInfo(info, "is singular");
  return {byColumns(ops::tril(work), self.dtype()), pivots, info};
}

TensorPair linalg_ldl_factor(const Tensor& self, bool hermitian) {
  const auto [factors, pivots, info] = ops::linalg_ldl_factor_ex(self, hermitian, true);
  return {factors, pivots};
}

Tensor linalg_ldl_solve(const Tensor& factors, const Tensor& pivots, const Tensor& values, bool hermitian) {
  const TensorArg pivotsArg(pivots, "pivots", 2);
  checkSystem({factors, "LD", 1}, {values, "B", 3}, true);
  checkDtype(pivotsArg, {ScalarType::Int, ScalarType::Long});
  checkSize(pivotsArg, vectorSizes(batchOf(factors), factors.size(-1)));
  const Shape batch = broadcastBatch(factors, values);
  const Tensor matrices = inBatch(byColumns(factors, ScalarType::ComplexDouble), batch);
  const Tensor lists = inBatch(ops::unsqueeze(contiguousAs(pivots, ScalarType::Long), -1), batch);
  const Tensor solution = byColumns(inBatch(values, batch), ScalarType::ComplexDouble);
  for (Index item = 0, count = matricesWithValues(solution); item < count; ++item) {
    const View a(matrices, item);
    const View x(solution, item);
    const std::vector<Block> blocks = readBlocks(MatrixView<Int>(lists, item).data, a.rows);
    for (Index column = 0; column < x.columns; ++column) solve(a, blocks, x.at(0, column), hermitian);
  }
  return castTo(solution, values.dtype());
}

}  // namespace tw::impl
