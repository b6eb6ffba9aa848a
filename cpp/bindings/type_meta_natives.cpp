#include "bindings/cells.h"

namespace tw::bindings {
namespace {

using Meta = Cells<TypeMeta>;

/// Memory for a type's functions to work on. It knows how many objects live in it, so JS cannot misuse them.
class TypedMemory final : public Object {
 public:
  TypedMemory(TypeMeta type, Int capacity) : type_(type), capacity_(capacity) {
    TW_CHECK_AS(Range, capacity >= 0, "a length cannot be {}", capacity);
    memory_ = allocate(checkedMultiply(capacity, static_cast<Int>(type.itemsize())));
  }

  /// One object from the type's `newFn`.
  explicit TypedMemory(TypeMeta type) : type_(type), capacity_(1), count_(1), isFromNew_(true) {
    void* const object = present(type.newFn())();
    memory_ = UniqueVoidPtr(object, object, type.deleteFn());
  }

  ~TypedMemory() override {
    if (!isFromNew_ && count_ > 0) type_.placementDelete()(memory_.get(), count_);
  }
  TypedMemory(const TypedMemory&) = delete;
  TypedMemory& operator=(const TypedMemory&) = delete;

  void construct(TypeMeta type, Int count) {
    checkType(type);
    TW_CHECK(count_ == 0 && !isFromNew_, "the memory holds objects already");
    TW_CHECK_AS(Range, count >= 0 && count <= capacity_, "{} objects do not fit memory for {}", count, capacity_);
    present(type.placementNew())(memory_.get(), static_cast<std::size_t>(count));
    count_ = static_cast<std::size_t>(count);
  }

  void copyFrom(TypeMeta type, const TypedMemory& source, Int count) const {
    checkType(type);
    source.checkType(type);
    TW_CHECK_AS(Range, count >= 0 && std::cmp_less_equal(count, std::min(count_, source.count_)),
                "both sides must hold {} objects", count);
    present(type.copy())(source.memory_.get(), memory_.get(), static_cast<std::size_t>(count));
  }

  void destroy(TypeMeta type, Int count) {
    checkType(type);
    TW_CHECK(!isFromNew_, "an object from newFn must go to deleteFn");
    TW_CHECK_AS(Range, std::cmp_equal(count, count_), "the memory holds {} objects, not {}", count_, count);
    present(type.placementDelete())(memory_.get(), std::exchange(count_, 0));
  }

  void deleteObject(TypeMeta type) {
    checkType(type);
    TW_CHECK(isFromNew_ && count_ == 1, "deleteFn takes a live object from newFn");
    count_ = 0;
    memory_.clear();
  }

  std::size_t count() const { return count_; }

  std::string& stringAt(Int index) const {
    checkType(TypeMeta::make<std::string>());
    return static_cast<std::string*>(memory_.get())[checkedIndex(index, count_)];
  }

  std::string_view className() const override { return "TypedMemory"; }

 private:
  template <typename Function>
  Function* present(Function* function) const {
    TW_CHECK_AS(Type, function, "{} has no such function", type_.name());
    return function;
  }

  void checkType(TypeMeta type) const {
    TW_CHECK_AS(Type, type == type_, "the memory is for {}, not for {}", type_.name(), type.name());
  }

  TypeMeta type_;
  Int capacity_;
  std::size_t count_ = 0;
  bool isFromNew_ = false;
  UniqueVoidPtr memory_;
};

/// JS passes None for ScalarType::Undefined.
using OptionalDtype = std::optional<ScalarType>;

Ref<Dict> functionsOf(TypeMeta type) {
  return Dict::create({{"newFn", type.newFn() != nullptr},
                       {"placementNew", type.placementNew() != nullptr},
                       {"copy", type.copy() != nullptr},
                       {"placementDelete", type.placementDelete() != nullptr},
                       {"deleteFn", type.deleteFn() != nullptr}});
}

}  // namespace

std::span<const Native> typeMetaNatives() {
  static constexpr Native kNatives[] = {
      createCells<TypeMeta>("TypeMeta.create"),
      subarrayOfCells<TypeMeta>("TypeMeta.subarray"),
      native("TypeMeta.assign", [](const Meta& self, const Meta& other) { self.first() = other.first(); }),
      native("TypeMeta.assignScalarType",
             [](const Meta& self, OptionalDtype type) { self.first() = type.value_or(ScalarType::Undefined); }),
      native("TypeMeta.assignString", [](const Meta& self) { self.first() = TypeMeta::make<std::string>(); }),
      native("TypeMeta.id", [](const Meta& self) { return self.first().id().underlyingId(); }),
      native("TypeMeta.name", [](const Meta& self) { return self.first().name(); }),
      native("TypeMeta.itemsize", [](const Meta& self) { return self.first().itemsize(); }),
      native("TypeMeta.isAnyScalarType", [](const Meta& self) { return self.first().isScalarType(); }),
      native("TypeMeta.isScalarType",
             [](const Meta& self, OptionalDtype type) {
               return self.first().isScalarType(type.value_or(ScalarType::Undefined));
             }),
      native(
          "TypeMeta.toScalarType",
          [](const Meta& self) { return self.first() == TypeMeta() ? OptionalDtype() : self.first().toScalarType(); }),
      native("TypeMeta.equals", [](const Meta& self, const Meta& other) { return self.first() == other.first(); }),
      native("TypeMeta.functions", [](const Meta& self) { return functionsOf(self.first()); }),
      native("TypeMeta.newFn", [](const Meta& self) { return makeRef<TypedMemory>(self.first()); }),
      native("TypeMeta.placementNew",
             [](const Meta& self, TypedMemory& memory, Int count) { memory.construct(self.first(), count); }),
      native("TypeMeta.copy", [](const Meta& self, TypedMemory& from, TypedMemory& to,
                                 Int count) { to.copyFrom(self.first(), from, count); }),
      native("TypeMeta.placementDelete",
             [](const Meta& self, TypedMemory& memory, Int count) { memory.destroy(self.first(), count); }),
      native("TypeMeta.deleteFn", [](const Meta& self, TypedMemory& memory) { memory.deleteObject(self.first()); }),
      native("TypedMemory.create",
             [](const Meta& type, Int capacity) { return makeRef<TypedMemory>(type.first(), capacity); }),
      native("TypedMemory.count", [](TypedMemory& self) { return self.count(); }),
      native("TypedMemory.getString", [](TypedMemory& self, Int index) { return self.stringAt(index); }),
      native("TypedMemory.setString",
             [](TypedMemory& self, Int index, std::string_view text) { self.stringAt(index) = text; }),
  };
  return kNatives;
}

}  // namespace tw::bindings
