#pragma once

#include "core/local_dispatch_key_set.h"
#include "core/scalar.h"
#include "core/storage.h"
#include "core/tensor_geometry.h"
#include "core/type_meta.h"

namespace tw {

struct TensorImpl final : RefCounted {
  TensorImpl(Ref<Storage>&& storage, TensorGeometry&& geometry, TypeMeta dtype, DispatchKeySet keys)
      : storage(std::move(storage)), geometry(std::move(geometry)), dtype(dtype), keys(keys) {}

  Ref<Storage> storage;
  TensorGeometry geometry;
  TypeMeta dtype;
  DispatchKeySet keys;
  bool isWrappedNumber = false;  ///< A number given where a tensor may be. It counts least in type promotion.
  bool isCutOff = false;         ///< A view, made with grad mode off, of a tensor that requires a gradient.
  Ref<TensorImpl> base;  ///< What a view was made from, which is no view itself. Both share what writes do to a graph.
  Ref<TensorImpl> grad;
  Ref<RefCounted> history;  ///< Its place in a graph, which only the autograd layer can read.
};

/// Set when code reaches the memory of a recorded tensor other than through an operator. What it computes then has no
/// graph, so autograd makes the operator that was running throw in backward.
inline constinit thread_local bool hasBypassedAutograd = false;

/// A shared handle to a strided view of a storage. Every geometry is checked against its storage here, so kernels
/// can trust it. An undefined tensor stands for an optional argument that was left out.
class Tensor {
 public:
  Tensor() = default;
  explicit Tensor(Ref<TensorImpl> impl) : impl_(std::move(impl)) {}
  Tensor(Ref<Storage> storage, TensorGeometry geometry, ScalarType dtype);

  /// Uninitialized. A meta tensor while a BackendGuard says so.
  static Tensor empty(TensorGeometry geometry, ScalarType dtype);
  static Tensor empty(IntList sizes, ScalarType dtype, MemoryFormat format = MemoryFormat::Contiguous);

  static Tensor wrap(const Scalar& number);

  /// Another view of the same storage.
  Tensor view(TensorGeometry geometry) const { return view(std::move(geometry), dtype()); }
  Tensor view(TensorGeometry geometry, ScalarType dtype) const;
  Tensor view(IntList sizes, IntList strides) const { return view({sizes, strides, storageOffset()}); }

  /// Makes this tensor, in every handle to it, the view that `other` is.
  void become(const Tensor& other) const;

  bool defined() const { return static_cast<bool>(impl_); }
  bool isSame(const Tensor& other) const { return impl_ == other.impl_; }
  bool sharesStorage(const Tensor& other) const { return impl_->storage == other.impl_->storage; }
  TensorImpl* impl() const { return impl_.get(); }

  const Ref<Storage>& storage() const { return impl_->storage; }
  const TensorGeometry& geometry() const { return impl_->geometry; }
  ScalarType dtype() const { return impl_->dtype.toScalarType(); }
  Int itemSize() const { return static_cast<Int>(impl_->dtype.itemsize()); }
  /// A view requires a gradient as soon as its base does.
  DispatchKeySet keys() const { return impl_->base ? impl_->keys | impl_->base->keys : impl_->keys; }
  bool isMeta() const { return impl_->keys.has(DispatchKey::Meta); }
  bool isInference() const { return !impl_->keys.has(DispatchKey::ADInplaceOrView); }
  bool isWrappedNumber() const { return impl_->isWrappedNumber; }

  bool requiresGrad() const { return keys().has(DispatchKey::AutogradFunctionality); }
  /// Whether autograd records the calls that take it. False for an undefined tensor.
  bool isRecorded() const;
  /// Undefined until a backward pass has left one.
  Tensor grad() const { return Tensor(impl_->grad); }
  /// Unchecked. An undefined tensor clears it.
  void setGrad(const Tensor& gradient) const { impl_->grad = gradient.impl_; }
  /// Undefined unless this is a view.
  Tensor base() const { return Tensor(impl_->base); }
  /// The same memory, with no history and no base.
  Tensor detached() const;
  /// Whether nothing else can reach its memory.
  bool isUnshared() const;

  IntList sizes() const { return geometry().sizes(); }
  IntList strides() const { return geometry().strides(); }
  Int size(Int dim) const { return geometry().size(dim); }
  Int stride(Int dim) const { return geometry().stride(dim); }
  Int storageOffset() const { return geometry().storageOffset(); }
  Int dim() const { return geometry().dim(); }
  Int numel() const { return geometry().numel(); }
  bool isContiguous() const { return geometry().isContiguous(); }
  bool isContiguous(MemoryFormat format) const { return geometry().isContiguous(format); }

  /// False for an empty or a meta tensor: a kernel that has made such a result is done.
  bool hasValues() const { return numel() > 0 && !isMeta(); }

  std::byte* bytes() const;

  template <typename T>
  T* data() const {
    if (!impl_->dtype.isScalarType(kScalarTypeOf<T>)) failAsWrongType(kScalarTypeOf<T>);
    return reinterpret_cast<T*>(bytes());
  }

  /// Null for an undefined tensor.
  template <typename T>
  T* optionalData() const {
    return defined() ? data<T>() : nullptr;
  }

  /// The value of a tensor with one element.
  Scalar item() const;

 private:
  Tensor(Ref<Storage> storage, TensorGeometry&& geometry, ScalarType dtype, DispatchKeySet keys);

  [[noreturn]] void failAsWrongType(ScalarType expected) const;

  Ref<TensorImpl> impl_;
};

using TensorList = ListRef<Tensor>;

/// Reads an element from memory. A bool may be any byte, as files and `view` can make it so.
template <typename T>
T loadElement(const std::byte* at) {
  if constexpr (std::same_as<T, bool>) {
    return *at != std::byte{0};
  } else {
    return *reinterpret_cast<const T*>(at);
  }
}

/// "float32[2, 3]"
std::string describe(const Tensor& tensor);

}  // namespace tw
