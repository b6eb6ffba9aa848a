#include "ops/joining.h"

#include "ops/creation.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"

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
  std::vector<Tensor> layers;
  for (const Tensor& tensor : tensors) {
    TW_CHECK(tensor.sizes() == tensors[0].sizes(), "the shapes {} and {} differ", tensors[0].sizes(), tensor.sizes());
    layers.push_back(ops::unsqueeze(tensor, dim));
  }
  return ops::cat(layers, dim);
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

Tensor constant_pad_nd(const Tensor& self, IntList pad, const Scalar& value) {
  TW_CHECK(pad.size() % 2 == 0 && std::ssize(pad) <= 2 * self.dim(),
           "expected two amounts for each of at most {} dimensions, but got {}", self.dim(), pad);
  Tensor kept = self;  // A negative amount cuts.
  Shape sizes(self.sizes());
  for (Int i = 0, dim = self.dim() - 1; i < std::ssize(pad); i += 2, --dim) {
    const Int cutBefore = std::min<Int>(pad[i], 0);
    kept = ops::narrow(kept, dim, -cutBefore, sizes[dim] + cutBefore + std::min<Int>(pad[i + 1], 0));
    sizes[dim] = checkedAdd(sizes[dim], checkedAdd(pad[i], pad[i + 1]));
  }
  Tensor result = ops::fill_(Tensor::empty(sizes, self.dtype(), self.geometry().suggestedFormat()), value);
  Tensor inside = result;
  for (Int i = 0, dim = self.dim() - 1; i < std::ssize(pad); i += 2, --dim) {
    inside = ops::narrow(inside, dim, std::max<Int>(pad[i], 0), kept.size(dim));
  }
  copyInto(inside, kept);
  return result;
}

}  // namespace tw::impl
