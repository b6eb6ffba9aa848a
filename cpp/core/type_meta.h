#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <type_traits>

#include "core/scalar_type.h"

namespace tw {

/// Names a C++ type by a hash of its name, which is the same in every binary. Zero is no type.
class TypeIdentifier {
 public:
  constexpr TypeIdentifier() = default;

  static constexpr TypeIdentifier uninitialized() { return {}; }

  static constexpr TypeIdentifier named(std::string_view name) {
    TypeIdentifier identifier;
    identifier.id_ = 0xCBF29CE484222325;  // FNV-1a
    for (const char letter : name)
      identifier.id_ = (identifier.id_ ^ static_cast<std::uint8_t>(letter)) * 0x100000001B3;
    return identifier;
  }

  constexpr std::uint64_t underlyingId() const { return id_; }
  constexpr auto operator<=>(const TypeIdentifier&) const = default;

 private:
  std::uint64_t id_ = 0;
};

/// What is known of a type at run time: a small index into one table. A scalar type's index is its number.
class TypeMeta {
 public:
  using New = void*();
  using PlacementNew = void(void*, std::size_t count);
  using Copy = void(const void* from, void* to, std::size_t count);
  using PlacementDelete = void(void*, std::size_t count);
  using Delete = void(void*);

  /// A plain type has no placement or copy functions: its memory needs no setting up, and memcpy copies it.
  struct Row {
    std::size_t itemsize = 0;
    New* newFn = nullptr;
    PlacementNew* placementNew = nullptr;
    Copy* copy = nullptr;
    PlacementDelete* placementDelete = nullptr;
    Delete* deleteFn = nullptr;
    TypeIdentifier id;
    std::string_view name = "nullptr (uninitialized)";

    template <typename T>
    static constexpr Row of(std::string_view name) {
      Row row{.itemsize = sizeof(T),
              .newFn = []() -> void* { return new T(); },
              .deleteFn = [](void* object) { delete static_cast<T*>(object); },
              .id = TypeIdentifier::named(name),
              .name = name};
      if constexpr (!std::is_trivially_copyable_v<T>) {
        row.placementNew = [](void* at, std::size_t count) {
          std::uninitialized_value_construct_n(static_cast<T*>(at), count);
        };
        row.copy = [](const void* from, void* to, std::size_t count) {
          std::copy_n(static_cast<const T*>(from), count, static_cast<T*>(to));
        };
        row.placementDelete = [](void* at, std::size_t count) { std::destroy_n(static_cast<T*>(at), count); };
      }
      return row;
    }
  };

  constexpr TypeMeta() = default;

  static constexpr TypeMeta fromScalarType(ScalarType type) { return TypeMeta(static_cast<std::uint16_t>(type)); }

  template <typename T>
  static constexpr TypeMeta make() {
    static_assert(kScalarTypeOf<T> != ScalarType::Undefined || std::is_same_v<T, std::string>, "not in the table");
    return std::is_same_v<T, std::string> ? TypeMeta(kStringIndex) : fromScalarType(kScalarTypeOf<T>);
  }

  constexpr TypeMeta& operator=(ScalarType type) { return *this = fromScalarType(type); }

  TypeIdentifier id() const { return row().id; }
  std::string_view name() const { return row().name; }
  std::size_t itemsize() const { return row().itemsize; }
  New* newFn() const { return row().newFn; }
  PlacementNew* placementNew() const { return row().placementNew; }
  Copy* copy() const { return row().copy; }
  PlacementDelete* placementDelete() const { return row().placementDelete; }
  Delete* deleteFn() const { return row().deleteFn; }

  /// True of the uninitialized type too, which is ScalarType::Undefined.
  constexpr bool isScalarType() const { return index_ <= kUndefinedIndex; }
  constexpr bool isScalarType(ScalarType type) const { return *this == fromScalarType(type); }

  ScalarType toScalarType() const {
    if (!isScalarType()) failAsNonScalar();
    return static_cast<ScalarType>(index_);
  }

  constexpr bool operator==(const TypeMeta&) const = default;

 private:
  static constexpr auto kUndefinedIndex = static_cast<std::uint16_t>(ScalarType::Undefined);
  static constexpr std::uint16_t kStringIndex = kUndefinedIndex + 1;
  static const std::array<Row, kStringIndex + 1> kTable;

  constexpr explicit TypeMeta(std::uint16_t index) : index_(index) {}

  const Row& row() const { return kTable[index_]; }
  [[noreturn]] void failAsNonScalar() const;

  std::uint16_t index_ = kUndefinedIndex;
};

inline Int itemSizeOf(ScalarType type) { return static_cast<Int>(TypeMeta::fromScalarType(type).itemsize()); }

}  // namespace tw
