#include "core/tensor.h"

#include "core/limits.h"
#include "core/memory_observer.h"

namespace tw {
namespace {

DispatchKeySet keysOfNewTensor(bool isMeta) {
  const DispatchKeySet backend = isMeta ? DispatchKey::Meta : DispatchKey::CPU;
  return InferenceMode::isEnabled() ? backend : backend | DispatchKey::ADInplaceOrView;
}

}  // namespace

Tensor::Tensor(Ref<Storage> storage, TensorGeometry&& geometry, ScalarType dtype, DispatchKeySet keys) {
  const Int needed = checkedMultiply(geometry.extent(), itemSizeOf(dtype));
  TW_CHECK(needed <= storage->byteCount(), "{}{} with strides {} at offset {} needs {} bytes, but its storage has {}",
           dtype, geometry.sizes(), geometry.strides(), geometry.storageOffset(), needed, storage->byteCount());
  impl_ = makeRef<TensorImpl>(std::move(storage), std::move(geometry), TypeMeta::fromScalarType(dtype), keys);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param)
Tensor::Tensor(Ref<Storage> storage, TensorGeometry geometry, ScalarType dtype)
    : Tensor(storage, std::move(geometry), dtype, keysOfNewTensor(storage->isMeta())) {
  const auto alignment = static_cast<std::uintptr_t>(itemSizeOf(realTypeOf(dtype)));
  TW_CHECK(isMeta() || reinterpret_cast<std::uintptr_t>(storage->data()) % alignment == 0,
           "{} data must start at a multiple of {} bytes", dtype, alignment);
}

Tensor Tensor::empty(TensorGeometry geometry, ScalarType dtype) {
  const Int bytes = checkedMultiply(geometry.extent(), itemSizeOf(dtype));
  const bool isMeta = BackendGuard::isMeta();
  return {isMeta ? Storage::meta(bytes) : Storage::allocate(bytes), std::move(geometry), dtype,
          keysOfNewTensor(isMeta)};
}

Tensor Tensor::empty(IntList sizes, ScalarType dtype, MemoryFormat format) {
  return empty(TensorGeometry(sizes, format), dtype);
}

Tensor Tensor::wrap(const Scalar& number) {
  Tensor tensor(Storage::allocate(itemSizeOf(number.type())), {}, number.type(),
                {DispatchKey::CPU, DispatchKey::ADInplaceOrView});
  tensor.impl_->isWrappedNumber = true;
  switch (number.category()) {
    case Category::Bool: *tensor.data<bool>() = number.to<bool>(); break;
    case Category::Integer: *tensor.data<Int>() = number.to<Int>(); break;
    case Category::Floating: *tensor.data<double>() = number.to<double>(); break;
    case Category::Complex: *tensor.data<Complex>() = number.to<Complex>(); break;
  }
  return tensor;
}

Tensor Tensor::view(TensorGeometry geometry, ScalarType dtype) const {
  Tensor result(storage(), std::move(geometry), dtype, impl_->keys - DispatchKey::AutogradFunctionality);
  if (isRecorded()) {
    hasBypassedAutograd = true;
  } else if (requiresGrad() || impl_->isCutOff) {
    result.impl_->isCutOff = true;
    return result;
  }
  const bool hasSameNumbers = dtype == this->dtype() || realTypeOf(dtype) == realTypeOf(this->dtype());
  if (hasSameNumbers && !isInference()) result.impl_->base = impl_->base ? impl_->base : impl_;
  return result;
}

Tensor Tensor::detached() const {
  return Tensor(makeRef<TensorImpl>(Ref(storage()), TensorGeometry(geometry()), impl_->dtype,
                                    impl_->keys - DispatchKey::AutogradFunctionality));
}

bool Tensor::isRecorded() const { return defined() && requiresGrad() && GradMode::isEnabled(); }

bool Tensor::isUnshared() const {
  const bool hasOwnBase = impl_->base && impl_->base->useCount() == 1 && impl_->base->storage == storage();
  return impl_->useCount() == 1 && storage()->useCount() == (hasOwnBase ? 2U : 1U);
}

std::byte* Tensor::bytes() const {
  if (memoryObserver) memoryObserver->noteAccess(storage());
  if (isRecorded()) hasBypassedAutograd = true;
  return storage()->data() + (numel() == 0 ? 0 : storageOffset() * itemSize());
}

void Tensor::become(const Tensor& other) const {
  TW_CHECK(isMeta() == other.isMeta(), "a tensor cannot move between the CPU and the meta device in place");
  if (!sharesStorage(other)) impl_->base = {};
  impl_->storage = other.storage();
  impl_->geometry = other.geometry();
  impl_->dtype = other.dtype();
}

Scalar Tensor::item() const {
  TW_CHECK(numel() == 1, "expected a tensor with one element, but got {}", *this);
  return visitScalarType(dtype(), [&]<typename T>() -> Scalar {
    const T value = loadElement<T>(bytes());
    if constexpr (ComplexNumber<T>) {
      return Complex(value);
    } else if constexpr (std::integral<T>) {
      return value;
    } else {
      return convert<double>(value);
    }
  });
}

void Tensor::failAsWrongType(ScalarType expected) const { fail("expected a {} tensor, but got {}", expected, dtype()); }

std::string describe(const Tensor& tensor) { return format("{}{}", tensor.dtype(), tensor.sizes()); }

}  // namespace tw
