#include "ops/joining.h"

#include "core/tensor_arg.h"
#include "ops/conversion.h"
#include "ops/creation.h"
#include "ops/indexing.h"
#include "ops/padding.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"
#include "ops/support/lists.h"

namespace tw::impl {

Tensor cat(TensorList tensors, Int dim) {
  TW_CHECK(!tensors.empty(), "there are no tensors to join");
  SmallVector<const Tensor*, 8> all;
  SmallVector<const Tensor*, 8> parts;
  for (const Tensor& tensor : tensors) {
    TW_CHECK(tensor.dim() > 0, "tensor {} has no dimensions to join along", all.size());
    all.push_back(&tensor);
    // A tensor of shape [0] joins with any shape, as in PyTorch.
    if (tensor.sizes() != IntList{0}) parts.push_back(&tensor);
  }
  if (parts.empty()) return Tensor::empty({0}, resultType(all));

  const Tensor& first = *parts[0];
  dim = wrapDim(dim, first.dim());
  Int length = 0;
  MemoryFormat format = first.geometry().suggestedFormat();
  for (const Tensor* part : parts) {
    TW_CHECK(part->dim() == first.dim() && withSize(part->sizes(), dim, 0) == withSize(first.sizes(), dim, 0),
             "the shapes {} and {} differ in more than dimension {}", first.sizes(), part->sizes(), dim);
    length = checkedAdd(length, part->size(dim));
    if (format != MemoryFormat::Contiguous && part->geometry().suggestedFormat() != format)
      format = MemoryFormat::Contiguous;
  }
  Tensor result = Tensor::empty(withSize(first.sizes(), dim, length), resultType(all), format);
  Int start = 0;
  for (const Tensor* part : parts) {
    copyInto(result.view({part->sizes(), result.strides(), start * result.stride(dim)}), *part);
    start += part->size(dim);
  }
  return result;
}

Tensor stack(TensorList tensors, Int dim) {
  const auto layerOf = [&](const Tensor& tensor) {
    TW_CHECK(tensor.sizes() == tensors[0].sizes(), "the shapes {} and {} differ", tensors[0].sizes(), tensor.sizes());
    return ops::unsqueeze(tensor, dim);
  };
  return ops::cat(mapTensors(tensors, layerOf), dim);
}

Tensor hstack(TensorList tensors) {
  const std::vector<Tensor> parts = ops::atleast_1d(tensors);
  return ops::cat(parts, !parts.empty() && parts[0].dim() == 1 ? 0 : 1);
}

Tensor vstack(TensorList tensors) { return ops::cat(ops::atleast_2d(tensors), 0); }

Tensor dstack(TensorList tensors) { return ops::cat(ops::atleast_3d(tensors), 2); }

Tensor column_stack(TensorList tensors) {
  return hstack(mapTensors(tensors, [](const Tensor& tensor) {
    return tensor.dim() > 1 ? tensor : ops::reshape(tensor, {tensor.numel(), 1});
  }));
}

Tensor block_diag(TensorList tensors) {
  if (tensors.empty()) return Tensor::empty({1, 0}, ScalarType::Float);
  const std::vector<Tensor> blocks = ops::atleast_2d(tensors);
  Int rows = 0;
  Int columns = 0;
  ScalarType dtype = blocks[0].dtype();
  for (const Tensor& block : blocks) {
    TW_CHECK(block.dim() == 2, "a block has at most 2 dimensions, but got {}", block);
    rows = checkedAdd(rows, block.size(0));
    columns = checkedAdd(columns, block.size(1));
    dtype = promoteTypes(dtype, block.dtype());
  }
  Tensor result = ops::zeros({rows, columns}, dtype);
  Int row = 0;
  Int column = 0;
  for (const Tensor& block : blocks) {
    ops::copy_(ops::narrow(ops::narrow(result, 0, row, block.size(0)), 1, column, block.size(1)), block);
    row += block.size(0);
    column += block.size(1);
  }
  return result;
}

Tensor cartesian_prod(TensorList tensors) {
  for (const Tensor& tensor : tensors) checkDim(TensorArg(tensor, "tensors", 1), 1);
  if (tensors.size() == 1) return tensors[0];
  return ops::flatten(ops::stack(ops::meshgrid(tensors), -1), 0, -2);
}

Tensor combinations(const Tensor& self, Int length, bool withReplacement) {
  checkDim(TensorArg(self, "self", 0), 1);
  TW_CHECK(length >= 0, "the length must not be negative, but got {}", length);
  if (length == 0) return Tensor::empty({0}, self.dtype());
  // Positions rise by at least `gap`, so each has `slack` more values than its least.
  const Int gap = withReplacement ? 0 : 1;
  const Int slack = self.numel() - 1 - gap * (length - 1);
  Int count = slack < 0 ? 0 : 1;
  for (Int i = 1; i <= std::min(length, slack); ++i)
    count = checkedMultiply(count, checkedAdd(std::max(length, slack), i)) / i;

  const Tensor positions = Tensor::empty({count, length}, ScalarType::Long);
  for (Int i = 0; i < count && positions.hasValues(); ++i) {
    Int* const row = positions.data<Int>() + i * length;
    Int raised = 0;
    if (i == 0) {
      row[0] = 0;
    } else {
      std::copy_n(row - length, length, row);
      for (raised = length - 1; row[raised] == slack + gap * raised;) --raised;
      ++row[raised];
    }
    for (Int next = raised + 1; next < length; ++next) row[next] = row[next - 1] + gap;
  }
  return ops::index(self, {positions});
}

Tensor internal_chunk_cat(TensorList tensors, Int dim, Int chunks) {
  TW_CHECK(chunks > 0, "the number of chunks must be positive, but got {}", chunks);
  TW_CHECK(!tensors.empty(), "there are no tensors to join");
  const Int along = wrapDim(dim, tensors[0].dim());
  const auto chunked = [&](const Tensor& tensor) {
    checkSameDtype({tensor, "tensors", 1}, {tensors[0], "tensors", 1});
    TW_CHECK(tensor.numel() > 0, "cannot cut {}, which is empty, into chunks", tensor);
    TW_CHECK(wrapDim(dim, tensor.dim()) == along, "dimension {} is not the same one in {} and {}", dim, tensors[0],
             tensor);
    const Int missing = floorRemainder(-tensor.size(along), chunks);
    Shape amounts(2 * (tensor.dim() - along));
    amounts.back() = missing;
    Shape sizes(tensor.sizes().first(along));
    sizes.append(IntList{chunks, -1});
    return ops::reshape(ops::constant_pad_nd(tensor, amounts), sizes);
  };
  return ops::cat(mapTensors(tensors, chunked), -1);
}

Tensor repeat(const Tensor& self, IntList repeats) {
  TW_CHECK(std::ssize(repeats) >= self.dim(), "{} has fewer entries than {} has dimensions", repeats, self);
  // Each dimension is seen as (repeat, position), and only the position moves in the input.
  const Int added = std::ssize(repeats) - self.dim();
  Shape sizes;
  Shape pairedSizes;
  Shape pairedStrides;
  for (Int dim = 0; dim < std::ssize(repeats); ++dim) {
    const Int size = dim < added ? 1 : self.size(dim - added);
    sizes.push_back(elementCount({repeats[dim], size}));
    pairedSizes.append(IntList{repeats[dim], size});
    pairedStrides.append(IntList{0, dim < added ? 0 : self.stride(dim - added)});
  }
  return copyOf(self.view(pairedSizes, pairedStrides), self.dtype(), MemoryFormat::Contiguous)
      .view(TensorGeometry(sizes));
}

Tensor tile(const Tensor& self, IntList dims) {
  Shape repeats(std::max<Int>(self.dim() - std::ssize(dims), 0), 1);
  repeats.append(dims);
  return ops::repeat(self, repeats);
}

Tensor repeat_interleave(const Tensor& repeats, std::optional<Int> outputSize) {
  const TensorArg arg(repeats, "repeats", 1);
  checkDim(arg, 1);
  checkDtype(arg, {ScalarType::Long, ScalarType::Int});
  if (repeats.isMeta() && outputSize) return Tensor::empty({*outputSize}, repeats.dtype());
  const Tensor wide = contiguousWide(repeats);
  const IntList counts(wide.data<Int>(), wide.numel());
  Int total = 0;
  for (const Int count : counts) {
    TW_CHECK(count >= 0, "cannot repeat an element {} times", count);
    total = checkedAdd(total, count);
  }
  TW_CHECK(outputSize.value_or(total) == total, "the repeats add up to {}, not {}", total, *outputSize);
  const Tensor positions = Tensor::empty({total}, ScalarType::Long);
  Int* next = positions.data<Int>();
  for (std::size_t i = 0; i < counts.size(); ++i) next = std::fill_n(next, counts[i], i);
  return castTo(positions, repeats.dtype());
}

Tensor repeat_interleave(const Tensor& self, const Tensor& repeats, std::optional<Int> dim,
                         std::optional<Int> outputSize) {
  const Tensor input = dim ? self : ops::flatten(self);
  const Tensor counts = ops::expand(repeats, {input.size(dim.value_or(0))});
  return ops::index_select(input, dim.value_or(0), repeat_interleave(counts, outputSize));
}

Tensor repeat_interleave(const Tensor& self, Int repeats, std::optional<Int> dim, std::optional<Int> outputSize) {
  TW_CHECK(repeats >= 0, "cannot repeat an element {} times", repeats);
  const Tensor input = dim ? self : ops::flatten(self);
  const Int along = wrapDim(dim.value_or(0), input.dim());
  const Int total = checkedMultiply(input.size(along), repeats);
  TW_CHECK(outputSize.value_or(total) == total, "the repeats add up to {}, not {}", total, *outputSize);
  const Tensor single = ops::unsqueeze(input, along + 1);
  const Tensor repeated = ops::expand(single, withSize(single.sizes(), along + 1, repeats));
  return ops::flatten(ops::clone(repeated, MemoryFormat::Contiguous), along, along + 1);
}

}  // namespace tw::impl
