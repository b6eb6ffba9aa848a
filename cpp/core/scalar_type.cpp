#include "core/scalar_type.h"

#include "core/type_meta.h"

namespace tw {

std::span<const ScalarType> allScalarTypes() {
#define TW_ELEMENT(name, ...) ScalarType::name,
  static constexpr ScalarType kAll[] = {TW_FOR_EACH_SCALAR_TYPE(TW_ELEMENT)};
#undef TW_ELEMENT
  return kAll;
}

std::string_view dtypeName(ScalarType type) {
  switch (type) {
#define TW_CASE(name, number, Type, text, ...) \
  case ScalarType::name: return text;
    TW_FOR_EACH_SCALAR_TYPE(TW_CASE)
#undef TW_CASE
    default: return "undefined";
  }
}

std::optional<ScalarType> findDtype(std::string_view name) {
  for (const ScalarType type : allScalarTypes()) {
    if (dtypeName(type) == name) return type;
  }
  return std::nullopt;
}

ScalarType realTypeOf(ScalarType type) {
  if (!isComplex(type)) return type;
  return type == ScalarType::ComplexFloat ? ScalarType::Float : ScalarType::Double;
}

ScalarType complexTypeOf(ScalarType type) {
  return realTypeOf(type) == ScalarType::Double ? ScalarType::ComplexDouble : ScalarType::ComplexFloat;
}

ScalarType promoteTypes(ScalarType a, ScalarType b) {
  using enum ScalarType;
  if (a == b) return a;
  TW_CHECK(!isFloat8(a) && !isFloat8(b), "{} and {} have no common dtype", a, b);
  if (categoryOf(a) < categoryOf(b)) std::swap(a, b);
  if (isComplex(a)) return realTypeOf(b) == Double ? ComplexDouble : a;
  const auto isWideUnsigned = [](ScalarType type) { return type == UInt16 || type == UInt32 || type == UInt64; };
  TW_CHECK(isFloating(a) || (!isWideUnsigned(a) && !isWideUnsigned(b)), "{} and {} have no common dtype", a, b);
  if (categoryOf(a) > categoryOf(b)) return a;
  if (itemSizeOf(a) != itemSizeOf(b)) return itemSizeOf(a) > itemSizeOf(b) ? a : b;
  // Equally wide and different: float16 with bfloat16, or uint8 with int8.
  return isFloating(a) ? Float : Short;
}

}  // namespace tw
