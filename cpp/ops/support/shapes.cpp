#include "ops/support/shapes.h"

#include "ops/reshaping.h"

namespace tw {

Shape broadcastSizes(IntList a, IntList b) {
  const IntList shorter = a.size() < b.size() ? a : b;
  Shape sizes(a.size() < b.size() ? b : a);
  Int* size = sizes.end() - shorter.size();
  for (const Int other : shorter) {
    TW_CHECK(*size == other || *size == 1 || other == 1, "the shapes {} and {} do not broadcast", a, b);
    if (*size == 1) *size = other;
    ++size;
  }
  return sizes;
}

Shape broadcastStrides(const TensorGeometry& geometry, IntList sizes) {
  const IntList own = geometry.sizes();
  TW_CHECK(own.size() <= sizes.size(), "the shape {} does not broadcast to {}", own, sizes);
  const std::size_t added = sizes.size() - own.size();
  Shape strides(sizes.size());
  for (std::size_t i = 0; i < own.size(); ++i) {
    TW_CHECK(own[i] == sizes[added + i] || own[i] == 1, "the shape {} does not broadcast to {}", own, sizes);
    if (own[i] == sizes[added + i]) strides[added + i] = geometry.strides()[i];
  }
  return strides;
}

Tensor broadcastTo(const Tensor& tensor, IntList sizes) {
  if (tensor.isRecorded()) return ops::expand(tensor, sizes);
  return tensor.view(sizes, broadcastStrides(tensor.geometry(), sizes));
}

Int sizeBetween(IntList sizes, Int begin, Int end) {
  Int product = 1;
  for (Int dim = begin; dim < std::min<Int>(end, std::ssize(sizes)); ++dim) product *= sizes[dim];
  return product;
}

Shape withSize(IntList sizes, Int dim, Int size) {
  Shape changed(sizes);
  if (!changed.empty()) changed[wrapDim(dim, std::ssize(sizes))] = size;
  return changed;
}

DimSet dimSet(IntList dims, Int rank) {
  DimSet set;
  for (const Int dim : dims) {
    const auto wrapped = static_cast<std::size_t>(wrapDim(dim, rank));
    TW_CHECK(!set[wrapped], "dimension {} appears twice in {}", wrapped, dims);
    set[wrapped] = true;
  }
  return set;
}

Shape perDimension(IntList values, Int count, std::string_view name) {
  if (values.size() == 1) return Shape(count, values[0]);
  TW_CHECK(std::ssize(values) == count, "expected '{}' to be one integer or {} of them, but got {}", name, count,
           values);
  return values;
}

}  // namespace tw
