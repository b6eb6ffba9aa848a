// Every contraction first shows its operands with one common list of dimensions, of size 1 where an operand lacks one.
// Each pair of operands is then one batched matrix product.

#include "ops/contraction.h"

#include <array>

#include "core/tensor_arg.h"
#include "ops/arithmetic.h"
#include "ops/matmul.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/support/copy.h"

namespace tw::impl {
namespace {

Shape joined(ListRef<IntList> lists) {
  Shape all;
  for (const IntList list : lists) all.append(list);
  return all;
}

Shape range(Int begin, Int end) {
  Shape values;
  for (Int value = begin; value < end; ++value) values.push_back(value);
  return values;
}

/// Moves each dimension to its position among `rank` of them. Those that share a position give their diagonal.
Tensor aligned(const Tensor& tensor, IntList positions, Int rank) {
  TW_CHECK_AS(Range, std::cmp_less_equal(rank, kMaxDimensions), "{} dimensions are too many", rank);
  Shape sizes(rank, 1);
  Shape strides(rank, 0);
  DimSet taken;
  for (Int dim = 0; dim < tensor.dim(); ++dim) {
    const Int position = positions[dim];
    TW_CHECK(!taken[position] || sizes[position] == tensor.size(dim),
             "a repeated subscript of {} names dimensions of different sizes", tensor);
    taken[position] = true;
    sizes[position] = tensor.size(dim);
    strides[position] = checkedAdd(strides[position], tensor.stride(dim));
  }
  return ops::as_strided(tensor, sizes, strides);
}

/// Sums the product along `summed`, which stay with size 1. The result has the strides that PyTorch's has, since a
/// program may go on to view it.
Tensor contractPair(Tensor left, Tensor right, DimSet summed) {
  Shape sizes = broadcastSizes(left.sizes(), right.sizes());
  Shape batch;
  Shape rows;
  Shape depth;
  Shape columns;
  for (Int dim = 0; dim < left.dim(); ++dim) {
    const bool inLeft = left.size(dim) != 1;
    const bool inRight = right.size(dim) != 1;
    if (summed[dim]) sizes[dim] = 1;
    if (inLeft && inRight) {
      (summed[dim] ? depth : batch).push_back(dim);
    } else if (summed[dim] && (inLeft || inRight)) {
      Tensor& owner = inLeft ? left : right;
      owner = ops::sum(owner, IntList{dim}, true);
      columns.push_back(dim);
    } else {
      (inLeft ? rows : columns).push_back(dim);
    }
  }
  if (depth.empty()) return ops::mul(left, right);
  if (!rows.empty() && !columns.empty() && columns.back() < rows[0]) {
    std::swap(left, right);
    std::swap(rows, columns);
  }

  const auto asMatrices = [&](const Tensor& tensor, IntList down, IntList across, IntList absent) {
    const Tensor ordered = ops::permute(tensor, joined({batch, down, across, absent}));
    const Int firstDown = std::ssize(batch);
    const Int firstAcross = firstDown + std::ssize(down);
    return ops::reshape(
        ordered, {sizeBetween(ordered.sizes(), 0, firstDown), sizeBetween(ordered.sizes(), firstDown, firstAcross),
                  sizeBetween(ordered.sizes(), firstAcross, ordered.dim())});
  };
  const Tensor product = ops::bmm(asMatrices(left, rows, depth, columns), asMatrices(right, depth, columns, rows));
  return ops::as_strided(product, sizes, stridesInOrder(sizes, joined({batch, rows, depth, columns})));
}

/// Multiplies aligned operands, and sums and drops the dimensions in `summed`, each as early as it can be. `path` names
/// the pair to take at each step, whose product goes to the end of the list. Without it, they go from left to right.
Tensor contract(std::vector<Tensor> operands, IntList summed, std::optional<IntList> path = {}) {
  if (operands.size() == 1) return summed.empty() ? operands[0] : ops::sum(operands[0], summed);
  TW_CHECK(!path || path->size() == 2 * operands.size() - 2, "the path {} does not fit {} operands", *path,
           operands.size());
  std::array<Int, kMaxDimensions> users{};
  const auto countUses = [&](const Tensor& operand, Int change) {
    for (const Int dim : summed) users[dim] += operand.size(dim) == 1 ? 0 : change;
  };
  const auto take = [&](Int position) {
    Tensor operand = std::move(operands[position]);
    operands.erase(operands.begin() + toIndex(position));
    countUses(operand, -1);
    return operand;
  };
  for (const Tensor& operand : operands) countUses(operand, 1);
  for (std::size_t step = 0; operands.size() > 1; step += 2) {
    const Int first = path ? std::min((*path)[step], (*path)[step + 1]) : 0;
    const Int second = path ? std::max((*path)[step], (*path)[step + 1]) : 1;
    TW_CHECK(first >= 0 && first < second && second < std::ssize(operands), "the path {} names no pair at step {}",
             *path, step / 2);
    Tensor right = take(second);
    Tensor left = take(first);
    DimSet finished;
    for (const Int dim : summed) finished[dim] = users[dim] == 0;
    const Tensor product = contractPair(std::move(left), std::move(right), finished);
    countUses(product, 1);
    operands.insert(path ? operands.end() : operands.begin(), product);
  }
  return ops::squeeze(operands[0], summed);
}

/// A letter's label is its character code, and the dimensions under an ellipsis count down from here, from the last.
constexpr Int kLastEllipsisLabel = 'A' - 1;
constexpr Int kLabelCount = 'z' + 1;
static_assert(kLastEllipsisLabel >= kMaxDimensions);

/// One operand's part of an equation, or the output's.
class Term {
 public:
  explicit Term(std::string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      const char letter = text[i];
      if ((letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z')) {
        (hasEllipsis_ ? after_ : before_).push_back(letter);
      } else if (letter != ' ') {
        TW_CHECK(!hasEllipsis_ && text.substr(i).starts_with("..."), "'{}' must be letters and at most one '...'",
                 text);
        hasEllipsis_ = true;
        i += 2;
      }
    }
  }

  Int letterCount() const { return std::ssize(before_) + std::ssize(after_); }

  Shape labels(Int ellipsisRank) const {
    const Int end = kLastEllipsisLabel + 1;
    return joined({before_, range(hasEllipsis_ ? end - ellipsisRank : end, end), after_});
  }

 private:
  Shape before_;
  Shape after_;
  bool hasEllipsis_ = false;
};

std::vector<Shape> labelOperands(std::string_view terms, TensorList operands) {
  TW_CHECK(std::ranges::count(terms, ',') + 1 == std::ssize(operands),
           "'{}' does not have one term for each of {} operands", terms, operands.size());
  std::vector<Shape> labels(operands.size());
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const std::string_view text = terms.substr(0, terms.find(','));
    terms.remove_prefix(std::min(text.size() + 1, terms.size()));
    const Term term(text);
    labels[i] = term.labels(operands[i].dim() - term.letterCount());
    TW_CHECK(std::ssize(labels[i]) == operands[i].dim(), "the subscripts '{}' do not fit {}", text, operands[i]);
  }
  return labels;
}

}  // namespace

Tensor einsum(std::string_view equation, TensorList tensors, std::optional<IntList> path) {
  const std::size_t arrow = equation.find("->");
  std::vector<Shape> labels = labelOperands(equation.substr(0, arrow), tensors);
  Shape uses(kLabelCount);
  for (const Shape& own : labels) {
    for (const Int label : own) ++uses[label];
  }

  // With no arrow, the output is the ellipsis and then the letters that occur once.
  Shape output;
  Int ellipsisRank = 0;
  for (Int label = 0; label < kLabelCount; ++label) {
    const bool inEllipsis = label <= kLastEllipsisLabel && uses[label] > 0;
    if (inEllipsis) ++ellipsisRank;
    if (inEllipsis || uses[label] == 1) output.push_back(label);
  }
  if (arrow != std::string_view::npos) output = Term(equation.substr(arrow + 2)).labels(ellipsisRank);

  Shape positions(kLabelCount, -1);
  Int rank = 0;
  for (const Int label : output) {
    TW_CHECK(uses[label] > 0 && positions[label] < 0,
             "each subscript of the output of '{}' must occur there once, and in some operand", equation);
    positions[label] = rank++;
  }
  for (Int label = 0; label < kLabelCount; ++label) {
    if (uses[label] > 0 && positions[label] < 0) positions[label] = rank++;
  }

  std::vector<Tensor> operands(tensors.size());
  for (std::size_t i = 0; i < tensors.size(); ++i) {
    for (Int& label : labels[i]) label = positions[label];
    operands[i] = aligned(tensors[i], labels[i], rank);
  }
  return contract(std::move(operands), range(std::ssize(output), rank), path);
}

Tensor tensordot(const Tensor& self, const Tensor& other, IntList selfDims, IntList otherDims) {
  checkSameDtype({other, "other", 2}, {self, "self", 1});
  const Int count = std::ssize(selfDims);
  TW_CHECK(std::ssize(otherDims) == count && count <= std::min(self.dim(), other.dim()),
           "the dimensions {} of {} do not pair with {} of {}", selfDims, self, otherDims, other);
  const Int rank = self.dim() + other.dim() - count;
  Int nextKept = 0;
  const auto align = [&](const Tensor& tensor, IntList dims) {
    const DimSet summed = dimSet(dims, tensor.dim());
    Shape positions;
    for (Int dim = 0; dim < tensor.dim(); ++dim) positions.push_back(summed[dim] ? 0 : nextKept++);
    for (Int i = 0; i < count; ++i) positions[wrapDim(dims[i], tensor.dim())] = rank - count + i;
    // Summing one integer operand on its own would widen only that one.
    return aligned(categoryOf(tensor.dtype()) == Category::Integer ? castTo(tensor, ScalarType::Long) : tensor,
                   positions, rank);
  };
  const Tensor product = contract({align(self, selfDims), align(other, otherDims)}, range(rank - count, rank));
  return contiguousAs(product, self.dtype());
}

Tensor inner(const Tensor& self, const Tensor& other) {
  if (self.dim() == 0 || other.dim() == 0) return ops::mul(self, other);
  checkSize(TensorArg(other, "other", 2), -1, self.size(-1));
  return ops::tensordot(self, other, {-1}, {-1});
}

Tensor bilinear(const Tensor& first, const Tensor& second, const Tensor& weight, const Tensor& bias) {
  const TensorArg weightArg(weight, "weight", 3);
  checkDim(weightArg, 3);
  checkSize(TensorArg(first, "input1", 1), -1, weight.size(1));
  checkSize(TensorArg(second, "input2", 2), withSize(first.sizes(), -1, weight.size(2)));
  if (bias.defined()) checkSize(TensorArg(bias, "bias", 4), {weight.size(0)});
  const Tensor product = tw::contiguous(ops::einsum("...i,oij,...j->...o", {first, weight, second}));
  return bias.defined() ? ops::add(product, bias) : product;
}

Tensor internal_trilinear(const Tensor& first, const Tensor& second, const Tensor& third, IntList firstInserted,
                          IntList secondInserted, IntList thirdInserted, IntList summedDims, Int /*unrollDim*/) {
  const Int rank = first.dim() + std::ssize(firstInserted);
  TW_CHECK_AS(Range, rank > 0 && std::cmp_less_equal(rank, kMaxDimensions), "{} dimensions are out of range", rank);
  const auto dimsWhere = [&](IntList dims, bool listed) {
    const DimSet set = dimSet(dims, rank);
    Shape chosen;
    for (Int dim = 0; dim < rank; ++dim) {
      if (set[dim] == listed) chosen.push_back(dim);
    }
    return chosen;
  };
  const auto align = [&](const Tensor& tensor, IntList inserted) {
    TW_CHECK(tensor.dim() + std::ssize(inserted) == rank, "{} with {} inserted does not have {} dimensions", tensor,
             inserted, rank);
    return aligned(tensor, dimsWhere(inserted, false), rank);
  };
  return tw::contiguous(
      contract({align(first, firstInserted), align(second, secondInserted), align(third, thirdInserted)},
               dimsWhere(summedDims, true)));
}

}  // namespace tw::impl
