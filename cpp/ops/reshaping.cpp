#include "ops/reshaping.h"

#include "core/tensor_arg.h"
#include "ops/conversion.h"
#include "ops/support/copy.h"
#include "ops/support/lists.h"

namespace tw::impl {
namespace {

/// Fills in a size of -1.
Shape inferSizes(IntList wanted, Int count) {
  Shape sizes(wanted);
  Int* const unknown = std::ranges::find(sizes, -1);
  if (unknown != sizes.end()) {
    TW_CHECK(std::ranges::count(sizes, -1) == 1, "only one size can be -1, but got {}", wanted);
    *unknown = 1;
    const Int known = elementCount(sizes);
    TW_CHECK(known != 0, "the -1 in {} could be any size", wanted);
    *unknown = count / known;
  }
  TW_CHECK(elementCount(sizes) == count, "the shape {} does not hold {} elements", wanted, count);
  return sizes;
}

/// Strides that show a tensor at other sizes. They exist if no new dimension spans a gap between two old ones.
std::optional<Shape> viewStrides(const Tensor& self, IntList sizes) {
  if (self.numel() == 0 && sizes == self.sizes()) return Shape(self.strides());
  if (self.isContiguous()) return denseStrides(sizes);
  Shape strides(sizes.size());
  Int oldDim = self.dim() - 1;
  Int stride = self.strides().back();
  Int available = 1;  // How many more steps of `stride` the old dimensions taken so far hold.
  for (std::size_t dim = sizes.size(); dim-- > 0;) {
    while (available % sizes[dim] != 0) {
      while (self.sizes()[oldDim] == 1) --oldDim;
      if (available == 1) stride = self.strides()[oldDim];
      if (self.strides()[oldDim] != stride * available) return std::nullopt;
      available *= self.sizes()[oldDim--];
    }
    strides[dim] = stride;
    stride *= sizes[dim];
    available /= sizes[dim];
  }
  return strides;
}

Tensor withoutDims(const Tensor& self, DimSet candidates) {
  Shape sizes;
  Shape strides;
  for (std::size_t dim = 0; dim < self.sizes().size(); ++dim) {
    if (candidates[dim] && self.sizes()[dim] == 1) continue;
    sizes.push_back(self.sizes()[dim]);
    strides.push_back(self.strides()[dim]);
  }
  return self.view(sizes, strides);
}

}  // namespace

Tensor view(const Tensor& self, IntList size) {
  const Shape sizes = inferSizes(size, self.numel());
  const std::optional<Shape> strides = viewStrides(self, sizes);
  TW_CHECK(strides, "{} with strides {} cannot be viewed as {}: use reshape", self, self.strides(), sizes);
  return self.view(sizes, *strides);
}

Tensor view(const Tensor& self, ScalarType dtype) {
  const Int oldSize = self.itemSize();
  const Int newSize = itemSizeOf(dtype);
  Shape sizes(self.sizes());
  Shape strides(self.strides());
  const auto rescale = [&](Int count) {
    const Int bytes = checkedMultiply(count, oldSize);
    TW_CHECK(bytes % newSize == 0, "the sizes, strides and offset of {} do not divide into {} elements", self, dtype);
    return bytes / newSize;
  };
  if (oldSize != newSize) {
    TW_CHECK(self.dim() > 0 && strides.back() == 1,
             "only a tensor whose last stride is 1 can be viewed as a dtype of another size");
    sizes.back() = rescale(sizes.back());
    for (std::size_t dim = 0; dim + 1 < strides.size(); ++dim) strides[dim] = rescale(strides[dim]);
  }
  return self.view({sizes, strides, rescale(self.storageOffset())}, dtype);
}

Tensor view_as(const Tensor& self, const Tensor& other) { return ops::view(self, other.sizes()); }

Tensor reshape(const Tensor& self, IntList shape) {
  const Shape sizes = inferSizes(shape, self.numel());
  if (const std::optional<Shape> strides = viewStrides(self, sizes)) return self.view(sizes, *strides);
  return copyOf(self, self.dtype(), MemoryFormat::Contiguous).view(TensorGeometry(sizes));
}

Tensor reshape_as(const Tensor& self, const Tensor& other) { return ops::reshape(self, other.sizes()); }

Tensor flatten(const Tensor& self, Int startDim, Int endDim) {
  const Int first = wrapDim(startDim, self.dim());
  const Int last = wrapDim(endDim, self.dim());
  TW_CHECK(first <= last, "the first dimension, {}, comes after the last, {}", first, last);
  Shape sizes(self.sizes().first(first));
  sizes.push_back(sizeBetween(self.sizes(), first, last + 1));
  if (self.dim() > 0) sizes.append(self.sizes().subspan(last + 1));
  return ops::reshape(self, sizes);
}

Tensor unflatten(const Tensor& self, Int dim, IntList parts) {
  TW_CHECK(!parts.empty(), "the new sizes must not be empty");
  dim = wrapDim(dim, self.dim());
  Shape sizes(self.sizes().first(dim));
  sizes.append(inferSizes(parts, self.size(dim)));
  sizes.append(self.sizes().subspan(dim + 1));
  return ops::view(self, sizes);
}

Tensor squeeze(const Tensor& self) { return withoutDims(self, DimSet().set()); }

Tensor squeeze(const Tensor& self, IntList dims) { return withoutDims(self, dimSet(dims, self.dim())); }

Tensor unsqueeze(const Tensor& self, Int dim) {
  const auto at = static_cast<std::size_t>(wrapDim(dim, self.dim() + 1));
  Shape sizes(self.sizes());
  Shape strides(self.strides());
  strides.insertAt(at, at < sizes.size() ? checkedMultiply(sizes[at], strides[at]) : 1);
  sizes.insertAt(at, 1);
  return self.view(sizes, strides);
}

Tensor permute(const Tensor& self, IntList dims) {
  TW_CHECK(std::ssize(dims) == self.dim(), "{} does not order the dimensions of {}", dims, self);
  dimSet(dims, self.dim());
  Shape sizes;
  Shape strides;
  for (const Int dim : dims) {
    sizes.push_back(self.size(dim));
    strides.push_back(self.stride(dim));
  }
  return self.view(sizes, strides);
}

Tensor transpose(const Tensor& self, Int dim0, Int dim1) {
  dim0 = wrapDim(dim0, self.dim());
  dim1 = wrapDim(dim1, self.dim());
  Shape sizes(self.sizes());
  Shape strides(self.strides());
  if (dim0 != dim1) {
    std::swap(sizes[dim0], sizes[dim1]);
    std::swap(strides[dim0], strides[dim1]);
  }
  return self.view(sizes, strides);
}

Tensor t(const Tensor& self) {
  checkDimRange(TensorArg(self, "self", 0), 0, 2);
  return ops::transpose(self, 0, -1);
}

Tensor movedim(const Tensor& self, IntList source, IntList destination) {
  TW_CHECK(source.size() == destination.size(), "the dimensions {} and {} differ in number", source, destination);
  const DimSet moved = dimSet(source, self.dim());
  const DimSet taken = dimSet(destination, self.dim());
  if (self.dim() == 0) return ops::alias(self);
  Shape order(self.sizes().size());
  for (std::size_t i = 0; i < source.size(); ++i) order[wrapDim(destination[i], self.dim())] = source[i];
  for (std::size_t position = 0, next = 0; position < order.size(); ++position) {
    if (taken[position]) continue;
    while (moved[next]) ++next;
    order[position] = static_cast<Int>(next++);
  }
  return ops::permute(self, order);
}

Tensor expand(const Tensor& self, IntList size) {
  Shape sizes(size);
  const Int added = std::ssize(size) - self.dim();
  for (Int dim = std::max<Int>(added, 0); added >= 0 && dim < std::ssize(size); ++dim) {
    if (sizes[dim] == -1) sizes[dim] = self.sizes()[dim - added];
  }
  return broadcastTo(self, sizes);
}

Tensor expand_as(const Tensor& self, const Tensor& other) { return ops::expand(self, other.sizes()); }

Tensor as_strided(const Tensor& self, IntList size, IntList stride, std::optional<Int> offset) {
  return self.view({size, stride, offset.value_or(self.storageOffset())});
}

Tensor alias(const Tensor& self) { return self.view(self.geometry()); }

Tensor detach(const Tensor& self) { return self.detached(); }

Tensor view_as_real(const Tensor& self) {
  checkDtype({self, "self", 0}, {ScalarType::ComplexFloat, ScalarType::ComplexDouble});
  return view(unsqueeze(self, -1), realTypeOf(self.dtype()));
}

Tensor view_as_complex(const Tensor& self) {
  TW_CHECK_AS(NotSupported, self.dtype() != ScalarType::Half, "complex32 is not supported");
  checkDtype({self, "self", 0}, {ScalarType::Float, ScalarType::Double});
  checkSize(TensorArg(self, "self", 0), -1, 2);
  return squeeze(view(self, complexTypeOf(self.dtype())), {-1});
}

Tensor ravel(const Tensor& self) { return ops::view(ops::contiguous(self), {-1}); }

Tensor numpy_T(const Tensor& self) {
  Shape order;
  for (Int dim = self.dim(); dim-- > 0;) order.push_back(dim);
  return ops::permute(self, order);
}

Tensor mT(const Tensor& self) {
  TW_CHECK(self.dim() != 1, "expected a matrix or a batch of them, but got {}", self);
  return ops::transpose(self, self.dim() == 0 ? 0 : -2, -1);
}

Tensor atleast_1d(const Tensor& self) { return self.dim() >= 1 ? self : ops::unsqueeze(self, 0); }

Tensor atleast_2d(const Tensor& self) { return self.dim() >= 2 ? self : ops::unsqueeze(atleast_1d(self), 0); }

Tensor atleast_3d(const Tensor& self) { return self.dim() >= 3 ? self : ops::unsqueeze(atleast_2d(self), -1); }

std::vector<Tensor> atleast_1d(TensorList tensors) {
  return mapTensors(tensors, [](const Tensor& tensor) { return atleast_1d(tensor); });
}

std::vector<Tensor> atleast_2d(TensorList tensors) {
  return mapTensors(tensors, [](const Tensor& tensor) { return atleast_2d(tensor); });
}

std::vector<Tensor> atleast_3d(TensorList tensors) {
  return mapTensors(tensors, [](const Tensor& tensor) { return atleast_3d(tensor); });
}

std::vector<Tensor> broadcast_tensors(TensorList tensors) {
  Shape sizes;
  for (const Tensor& tensor : tensors) sizes = broadcastSizes(sizes, tensor.sizes());
  return mapTensors(tensors, [&](const Tensor& tensor) { return ops::expand(tensor, sizes); });
}

std::vector<Tensor> meshgrid(TensorList tensors) { return meshgrid(tensors, "ij"); }

std::vector<Tensor> meshgrid(TensorList tensors, std::string_view indexing) {
  TW_CHECK(!tensors.empty(), "there are no tensors to make a grid of");
  TW_CHECK(indexing == "ij" || indexing == "xy", "the indexing must be 'ij' or 'xy', but got '{}'", indexing);
  const bool swaps = indexing == "xy" && tensors.size() > 1;
  const Shape ones(tensors.size(), 1);
  Int position = 0;
  return broadcast_tensors(mapTensors(tensors, [&](const Tensor& tensor) {
    checkDimRange(TensorArg(tensor, "tensors", 1), 0, 1);
    checkSameDtype({tensor, "tensors", 1}, {tensors[0], "tensors", 1});
    const Int dim = swaps && position < 2 ? 1 - position : position;
    ++position;
    return ops::view(tensor, withSize(ones, dim, tensor.numel()));
  }));
}

Tensor resize_(const Tensor& self, IntList size, std::optional<MemoryFormat> format) {
  TW_CHECK(format != MemoryFormat::Preserve, "the format to resize into must be named");
  if (size == self.sizes() && !format) return self;
  const TensorGeometry geometry(size, denseStrides(size, format.value_or(MemoryFormat::Contiguous)),
                                self.storageOffset());
  const Int held = self.storage()->byteCount();
  if (geometry.extent() <= held / self.itemSize()) {
    self.become(self.view(geometry));
    return self;
  }
  const Tensor larger = Tensor::empty(geometry, self.dtype());
  if (larger.hasValues()) std::ranges::copy(self.storage()->bytes(), larger.storage()->data());
  self.become(larger);
  return self;
}

Tensor resize_as_(const Tensor& self, const Tensor& model, std::optional<MemoryFormat> format) {
  return resize_(self, Shape(model.sizes()),
                 format == MemoryFormat::Preserve ? model.geometry().suggestedFormat() : format);
}

}  // namespace tw::impl
