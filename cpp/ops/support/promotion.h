#pragma once

#include "core/tensor.h"

namespace tw {

/// PyTorch's type promotion: 0-dim tensors, and then plain numbers, count only if they are of a higher category.
/// Undefined tensors are skipped.
ScalarType resultType(ListRef<const Tensor*> tensors);

inline ScalarType resultType(const Tensor& a, const Tensor& b) { return resultType({&a, &b}); }

/// Integers and bool give float32, and other types themselves.
inline ScalarType floatingTypeOf(ScalarType type) { return isIntegral(type) ? ScalarType::Float : type; }

/// The type that arithmetic is done in: int64, float32, float64 or complex128. Kernels exist for these four only.
ScalarType wideTypeOf(ScalarType type);

enum class Limit : std::uint8_t { Lower, Upper };

/// Brings a limit that no value of a narrow integer type reaches into its range. One that they all exceed throws.
Scalar fitLimit(const Scalar& limit, Limit side, ScalarType type);

/// Calls `visitor.operator()<T>()` with the wide type of a real type.
template <typename Visitor>
decltype(auto) visitRealType(ScalarType type, Visitor visitor) {
  TW_CHECK_AS(NotSupported, !isComplex(type), "{} is not supported", type);
  if (isIntegral(type)) return visitor.template operator()<Int>();
  if (type == ScalarType::Double) return visitor.template operator()<double>();
  return visitor.template operator()<float>();
}

/// Calls `visitor.operator()<T>()` with the wide type of any type.
template <typename Visitor>
decltype(auto) visitWideType(ScalarType type, Visitor visitor) {
  if (isComplex(type)) return visitor.template operator()<Complex>();
  return visitRealType(type, visitor);
}

/// Calls `visitor.operator()<T>()` with float or double, whichever is the wide type of a floating-point type.
template <typename Visitor>
decltype(auto) visitFloatingType(ScalarType type, Visitor visitor) {
  TW_CHECK_AS(NotSupported, isFloating(type), "{} is not supported: a floating-point dtype is needed", type);
  if (type == ScalarType::Double) return visitor.template operator()<double>();
  return visitor.template operator()<float>();
}

/// Calls `visitor.operator()<T>()` with a type of this size, for kernels that only move elements.
template <typename Visitor>
decltype(auto) visitItemSize(Int size, Visitor visitor) {
  switch (size) {
    case 1: return visitor.template operator()<std::uint8_t>();
    case 2: return visitor.template operator()<std::uint16_t>();
    case 4: return visitor.template operator()<std::uint32_t>();
    case 8: return visitor.template operator()<std::array<std::uint32_t, 2>>();  // complex64 is aligned to 4.
    default: return visitor.template operator()<std::array<std::uint64_t, 2>>();
  }
}

}  // namespace tw
