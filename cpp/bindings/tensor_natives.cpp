#include "autograd/history.h"
#include "bindings/natives.h"
#include "core/memory_observer.h"
#include "ops/reshaping.h"
#include "ops/support/copy.h"

namespace tw::bindings {
namespace {

/// JS moves values in and out itself, which no mode or guard has a say in.
Tensor flatValues(const Tensor& tensor, ScalarType dtype) {
  const BackendGuard onCpu(false);
  tensor.storage()->data();
  tensor.bytes();  // So that an operator written in JS, which reads values this way, gets no gradient of zero.
  return contiguousAs(tensor.detached(), dtype);
}

Tensor asLiteral(Tensor tensor) {
  if (memoryObserver) memoryObserver->noteCreation(tensor.storage());
  return tensor;
}

/// `count` elements in a shape that may have a -1.
Tensor allocateTensor(IntList shape, Int count, ScalarType dtype, std::optional<bool> isMeta) {
  const BackendGuard backend(isMeta.value_or(BackendGuard::isMeta()));
  const bool isExact = !std::ranges::contains(shape, -1) && elementCount(shape) == count;
  return asLiteral(isExact ? Tensor::empty(shape, dtype) : impl::view(Tensor::empty({count}, dtype), shape));
}

/// What is printed of a tensor: all of it, or `items` from both ends of each dimension.
Tensor edges(const Tensor& tensor, std::optional<Int> items) {
  const BackendGuard onCpu(false);
  Shape sizes;
  Shape pairedSizes;
  Shape pairedStrides;
  for (Int dim = 0; dim < tensor.dim(); ++dim) {
    const Int size = tensor.size(dim);
    const bool isCut = items && size > 2 * *items;
    sizes.push_back(isCut ? 2 * *items : size);
    pairedSizes.append(isCut ? Shape{2, *items} : Shape{size});
    pairedStrides.append(isCut ? Shape{(size - *items) * tensor.stride(dim), tensor.stride(dim)}
                               : Shape{tensor.stride(dim)});
  }
  return impl::reshape(tensor.detached().view(pairedSizes, pairedStrides), sizes);
}

/// Gives new values their dtype.
Tensor settle(const Tensor& values, ScalarType dtype, bool requiresGrad) {
  const BackendGuard backend(values.isMeta());
  Tensor tensor = asLiteral(castTo(values, dtype));
  autograd::setRequiresGrad(tensor, requiresGrad);
  return tensor;
}

}  // namespace

std::span<const Native> tensorNatives() {
  static constexpr Native kNatives[] = {
      native("Tensor.hold", [](const Tensor& tensor) { return tensor; }),
      native("Tensor.shape", [](const Tensor& tensor) { return tensor.sizes(); }),
      native("Tensor.strides", [](const Tensor& tensor) { return tensor.strides(); }),
      native("Tensor.size", [](const Tensor& tensor, Int dim) { return tensor.size(dim); }),
      native("Tensor.stride", [](const Tensor& tensor, Int dim) { return tensor.stride(dim); }),
      native("Tensor.storageOffset", [](const Tensor& tensor) { return tensor.storageOffset(); }),
      native("Tensor.numel", [](const Tensor& tensor) { return tensor.numel(); }),
      native("Tensor.dtype", [](const Tensor& tensor) { return tensor.dtype(); }),
      native("Tensor.isMeta", [](const Tensor& tensor) { return tensor.isMeta(); }),
      native("Tensor.isInference", [](const Tensor& tensor) { return tensor.isInference(); }),
      native("Tensor.isContiguous",
             [](const Tensor& tensor, MemoryFormat format) { return tensor.isContiguous(format); }),
      native("Tensor.item", [](const Tensor& tensor) { return tensor.item(); }),
      native("Tensor.address", [](const Tensor& tensor) { return addressOf(tensor.bytes()); }),
      native("Tensor.storage", [](const Tensor& tensor) { return hold(tensor.storage()); }),
      native("Tensor.allocate", [](IntList shape, Int count, ScalarType dtype,
                                   std::optional<bool> isMeta) { return allocateTensor(shape, count, dtype, isMeta); }),
      native("Tensor.edges", [](const Tensor& tensor, std::optional<Int> items) { return edges(tensor, items); }),
      native("Tensor.settle", [](const Tensor& values, ScalarType dtype,
                                 bool requiresGrad) { return settle(values, dtype, requiresGrad); }),
      native("Tensor.flatValues", [](const Tensor& tensor, ScalarType dtype) { return flatValues(tensor, dtype); }),
  };
  return kNatives;
}

}  // namespace tw::bindings
