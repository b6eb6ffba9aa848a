#pragma once

#include <complex>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/error.h"
#include "core/minifloat.h"

namespace tw {

using Int = std::int64_t;
using Complex = std::complex<double>;

// Enumerator, PyTorch's number for it, C++ type, dtype name, and the type's name in LibTorch.
#define TW_FOR_EACH_SCALAR_TYPE(_)                                                      \
  _(Byte, 0, std::uint8_t, "uint8", "unsigned char")                                    \
  _(Char, 1, std::int8_t, "int8", "signed char")                                        \
  _(Short, 2, std::int16_t, "int16", "short int")                                       \
  _(Int, 3, std::int32_t, "int32", "int")                                               \
  _(Long, 4, std::int64_t, "int64", "long int")                                         \
  _(Half, 5, tw::Half, "float16", "c10::Half")                                          \
  _(Float, 6, float, "float32", "float")                                                \
  _(Double, 7, double, "float64", "double")                                             \
  _(ComplexFloat, 9, std::complex<float>, "complex64", "c10::complex<float>")           \
  _(ComplexDouble, 10, std::complex<double>, "complex128", "c10::complex<double>")      \
  _(Bool, 11, bool, "bool", "bool")                                                     \
  _(BFloat16, 15, tw::BFloat16, "bfloat16", "c10::BFloat16")                            \
  _(Float8_e5m2, 23, tw::Float8E5M2, "float8_e5m2", "c10::Float8_e5m2")                 \
  _(Float8_e4m3fn, 24, tw::Float8E4M3Fn, "float8_e4m3fn", "c10::Float8_e4m3fn")         \
  _(Float8_e5m2fnuz, 25, tw::Float8E5M2Fnuz, "float8_e5m2fnuz", "c10::Float8_e5m2fnuz") \
  _(Float8_e4m3fnuz, 26, tw::Float8E4M3Fnuz, "float8_e4m3fnuz", "c10::Float8_e4m3fnuz") \
  _(UInt16, 27, std::uint16_t, "uint16", "short unsigned int")                          \
  _(UInt32, 28, std::uint32_t, "uint32", "unsigned int")                                \
  _(UInt64, 29, std::uint64_t, "uint64", "long unsigned int")                           \
  _(Float8_e8m0fnu, 44, tw::PowerOfTwo, "float8_e8m0fnu", "c10::Float8_e8m0fnu")

enum class ScalarType : std::uint8_t {
#define TW_ENUMERATOR(name, number, ...) name = (number),
  TW_FOR_EACH_SCALAR_TYPE(TW_ENUMERATOR)
#undef TW_ENUMERATOR
      Undefined = 48,
};

template <typename T>
inline constexpr ScalarType kScalarTypeOf = ScalarType::Undefined;

#define TW_SPECIALIZE(name, number, Type, ...) \
  template <>                                  \
  inline constexpr ScalarType kScalarTypeOf<Type> = ScalarType::name;
TW_FOR_EACH_SCALAR_TYPE(TW_SPECIALIZE)
#undef TW_SPECIALIZE

/// Calls `visitor.operator()<T>()` with the C++ type. That compiles the body for every type, so use it rarely.
template <typename Visitor>
decltype(auto) visitScalarType(ScalarType type, Visitor visitor) {
  switch (type) {
#define TW_CASE(name, number, Type, ...) \
  case ScalarType::name: return visitor.template operator()<Type>();
    TW_FOR_EACH_SCALAR_TYPE(TW_CASE)
#undef TW_CASE
    default: fail<ErrorKind::Type>("the dtype is undefined");
  }
}

std::span<const ScalarType> allScalarTypes();

/// "float32"
std::string_view dtypeName(ScalarType type);
std::optional<ScalarType> findDtype(std::string_view name);

inline std::string_view describe(ScalarType type) { return dtypeName(type); }

/// Ordered as type promotion orders them.
enum class Category : std::uint8_t { Bool, Integer, Floating, Complex };

/// These are for storing and converting. They mix with no other dtype.
constexpr bool isFloat8(ScalarType type) {
  using enum ScalarType;
  return (type >= Float8_e5m2 && type <= Float8_e4m3fnuz) || type == Float8_e8m0fnu;
}

constexpr Category categoryOf(ScalarType type) {
  using enum ScalarType;
  switch (type) {
    case Bool: return Category::Bool;
    case Half:
    case BFloat16:
    case Float:
    case Double: return Category::Floating;
    case ComplexFloat:
    case ComplexDouble: return Category::Complex;
    default: return isFloat8(type) ? Category::Floating : Category::Integer;
  }
}

constexpr bool isFloating(ScalarType type) { return categoryOf(type) == Category::Floating; }
constexpr bool isComplex(ScalarType type) { return categoryOf(type) == Category::Complex; }
/// Integers and bool.
constexpr bool isIntegral(ScalarType type) { return categoryOf(type) <= Category::Integer; }

/// The type of a complex number's parts. Other types are their own.
ScalarType realTypeOf(ScalarType type);
ScalarType complexTypeOf(ScalarType type);

/// The smallest type that holds both.
ScalarType promoteTypes(ScalarType a, ScalarType b);

/// Whether a result may be stored in a tensor of another type: never in a lower category.
constexpr bool canCast(ScalarType from, ScalarType to) { return categoryOf(from) <= categoryOf(to); }

}  // namespace tw
