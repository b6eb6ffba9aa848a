#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/tensor.h"

namespace tw {

class Dict;
class Tuple;

/// A value that an IValue holds by reference, and JS by handle, without either knowing its type.
class Object : public RefCounted {
 public:
  /// The JS class that wraps it.
  virtual std::string_view className() const = 0;
};

/// A plain value on the heap.
template <typename T>
struct Shared final : RefCounted {
  explicit Shared(T value) : value(std::move(value)) {}

  T value;
};

/// Any value that an operator, a program or a file can hold. Two words wide; containers are shared, not copied.
class IValue {
 public:
  enum class Tag : std::uint8_t {
    None,
    Bool,
    Int,
    Double,
    Dtype,
    Tensor,
    Complex,
    String,
    Bytes,
    List,
    Tuple,
    Dict,
    Object
  };

  IValue() {}  // NOLINT(modernize-use-equals-default): the union needs it written out.
  IValue(std::nullopt_t /*none*/) {}
  IValue(std::same_as<bool> auto value) : tag_(Tag::Bool), integer_(value ? 1 : 0) {}
  template <std::integral T>
    requires(!std::same_as<T, bool>)
  IValue(T value) : tag_(Tag::Int), integer_(static_cast<Int>(value)) {}
  IValue(double value) : tag_(Tag::Double), integer_(std::bit_cast<Int>(value)) {}
  IValue(ScalarType value) : tag_(Tag::Dtype), integer_(static_cast<Int>(value)) {}
  /// None if the tensor is undefined.
  IValue(Tensor value) {
    if (!value.defined()) return;
    tag_ = Tag::Tensor;
    std::construct_at(&tensor_, std::move(value));
  }
  IValue(const Scalar& value);
  IValue(std::string value);
  IValue(std::string_view value) : IValue(std::string(value)) {}
  IValue(const char* value) : IValue(std::string(value)) {}
  IValue(MemoryFormat value);
  IValue(std::vector<IValue> list);
  IValue(const Ref<Tuple>& tuple);
  IValue(const Ref<Dict>& dict);
  template <std::derived_from<Object> T>
  IValue(const Ref<T>& object) : IValue(Tag::Object, object.get()) {}
  template <typename T>
  IValue(ListRef<T> list) : IValue(std::vector<IValue>(list.begin(), list.end())) {}
  template <typename T>
  IValue(const std::vector<T>& list) : IValue(ListRef<T>(list)) {}
  template <typename T>
  IValue(const std::optional<T>& value) : IValue(value ? IValue(*value) : IValue()) {}

  static IValue bytes(std::string value);

  IValue(const IValue& other) : tag_(other.tag_) {
    if (tag_ == Tag::Tensor) {
      std::construct_at(&tensor_, other.tensor_);
    } else if (tag_ > Tag::Tensor) {
      (shared_ = other.shared_)->retain();
    } else {
      integer_ = other.integer_;
    }
  }
  IValue(IValue&& other) noexcept { take(other); }
  IValue& operator=(IValue other) noexcept {
    reset();
    take(other);
    return *this;
  }
  ~IValue() { reset(); }

  Tag tag() const { return tag_; }
  bool isNone() const { return tag_ == Tag::None; }
  bool isBool() const { return tag_ == Tag::Bool; }
  bool isInt() const { return tag_ == Tag::Int; }
  bool isDouble() const { return tag_ == Tag::Double; }
  bool isDtype() const { return tag_ == Tag::Dtype; }
  bool isTensor() const { return tag_ == Tag::Tensor; }
  bool isString() const { return tag_ == Tag::String; }
  bool isList() const { return tag_ == Tag::List; }
  bool isTuple() const { return tag_ == Tag::Tuple; }
  bool isDict() const { return tag_ == Tag::Dict; }
  bool isNumber() const { return isBool() || isInt() || isDouble() || tag_ == Tag::Complex; }
  bool isSequence() const { return isList() || isTuple(); }

  // Each of these throws a TypeError for a value of another kind.
  bool toBool() const { return expect(Tag::Bool).integer_ != 0; }
  Int toInt() const { return expect(Tag::Int).integer_; }
  /// Accepts an int, since JS cannot tell 1 from 1.0.
  double toDouble() const {
    return isInt() ? static_cast<double>(integer_) : std::bit_cast<double>(expect(Tag::Double).integer_);
  }
  ScalarType toDtype() const { return static_cast<ScalarType>(expect(Tag::Dtype).integer_); }
  const Tensor& toTensor() const { return expect(Tag::Tensor).tensor_; }
  Scalar toScalar() const;
  const std::string& toString() const { return shared<std::string>(Tag::String); }
  const std::string& toBytes() const { return shared<std::string>(Tag::Bytes); }
  MemoryFormat toMemoryFormat() const;
  std::vector<IValue>& toList() const { return shared<std::vector<IValue>>(Tag::List); }
  Ref<Tuple> toTuple() const;
  Ref<Dict> toDict() const;
  /// The elements of a list or a tuple.
  std::span<const IValue> toSequence() const;
  Shape toShape() const;
  Object& toObject() const { return static_cast<Object&>(*expect(Tag::Object).shared_); }

  /// Null unless this is an object of that class.
  template <std::derived_from<Object> T>
  T* as() const {
    return tag_ == Tag::Object ? dynamic_cast<T*>(shared_) : nullptr;
  }

  /// What a tensor, string, container or object refers to, else null.
  const RefCounted* identity() const {
    if (tag_ == Tag::Tensor) return tensor_.impl();
    return tag_ > Tag::Tensor ? shared_ : nullptr;
  }

  /// "int", "Tensor"
  std::string_view typeName() const;

  /// By value within one kind, except that tensors and objects are equal only to themselves.
  bool operator==(const IValue& other) const;

  /// Throws for a list or a dict, as Python does.
  std::uint64_t hash() const;

 private:
  IValue(Tag tag, RefCounted* shared) : tag_(tag), shared_(shared) { shared->retain(); }

  const IValue& expect(Tag tag) const {
    if (tag_ != tag) failAsWrongKind(tag);
    return *this;
  }
  [[noreturn]] void failAsWrongKind(Tag expected) const;

  template <typename T>
  T& shared(Tag tag) const {
    return static_cast<Shared<T>*>(expect(tag).shared_)->value;
  }

  void take(IValue& other) noexcept {
    tag_ = std::exchange(other.tag_, Tag::None);
    if (tag_ == Tag::Tensor) {
      std::construct_at(&tensor_, std::move(other.tensor_));
    } else if (tag_ > Tag::Tensor) {
      shared_ = other.shared_;
    } else {
      integer_ = other.integer_;
    }
    other.integer_ = 0;
  }

  void reset() noexcept {
    if (tag_ >= Tag::Tensor) releaseReference();
  }
  void releaseReference() noexcept;

  Tag tag_ = Tag::None;
  union {
    Int integer_ = 0;
    Tensor tensor_;
    RefCounted* shared_;
  };
};

/// A short description for an error message: "float32[2, 3]", "3", "a list of 2".
std::string describe(const IValue& value);

/// Calls `visit` for a tensor, or for each tensor in a list or a tuple.
template <typename Visit>
void forEachTensor(const IValue& value, Visit visit) {
  if (value.isTensor()) return visit(value.toTensor());
  if (!value.isSequence()) return;
  for (const IValue& element : value.toSequence()) {
    if (element.isTensor()) visit(element.toTensor());
  }
}

}  // namespace tw
