#pragma once

#include <concepts>

#include "core/scalar_type.h"

namespace tw {

template <typename T>
concept ComplexNumber = std::same_as<T, std::complex<float>> || std::same_as<T, std::complex<double>>;

/// The conversion that `Tensor.to` applies to each element. Unlike a C++ cast it is defined for every value.
template <typename To, typename From>
To convert(From value) {
  if constexpr (std::same_as<To, From>) {
    return value;
  } else if constexpr (std::is_class_v<From> && !ComplexNumber<From>) {
    return convert<To>(static_cast<float>(value));
  } else if constexpr (std::same_as<To, bool>) {
    return value != From();
  } else if constexpr (ComplexNumber<From>) {
    if constexpr (ComplexNumber<To>) {
      return To(value);
    } else {
      return convert<To>(value.real());
    }
  } else if constexpr (ComplexNumber<To>) {
    return To(static_cast<To::value_type>(value));
  } else if constexpr (std::is_class_v<To>) {
    return To(static_cast<float>(value));
  } else if constexpr (std::integral<To> && std::floating_point<From>) {
    // NaN and numbers out of range give what x86 gives, since that is where most reference values come from.
    if (std::same_as<To, std::uint64_t> && value >= From(0x1p63) && value < From(0x1p64)) return static_cast<To>(value);
    using Wide = std::conditional_t<std::same_as<To, std::int32_t>, std::int32_t, Int>;
    constexpr Wide kLowest = std::numeric_limits<Wide>::min();
    return static_cast<To>(value >= From(kLowest) && value < -From(kLowest) ? static_cast<Wide>(value) : kLowest);
  } else {
    return static_cast<To>(value);
  }
}

/// A number as Python has them: a bool, an int, a float or a complex.
class Scalar {
 public:
  Scalar(bool value) : category_(Category::Bool), integer_(value ? 1 : 0), complex_(value ? 1 : 0) {}
  Scalar(std::integral auto value)
      : category_(Category::Integer), integer_(value), complex_(static_cast<double>(value)) {}
  Scalar(std::floating_point auto value) : category_(Category::Floating), complex_(value) {}
  Scalar(Complex value) : category_(Category::Complex), complex_(value) {}

  Category category() const { return category_; }
  bool isIntegral() const { return category_ <= Category::Integer; }

  /// The type that holds this number exactly.
  ScalarType type() const {
    constexpr ScalarType kTypes[] = {ScalarType::Bool, ScalarType::Long, ScalarType::Double, ScalarType::ComplexDouble};
    return kTypes[static_cast<int>(category_)];
  }

  /// The dtype of a tensor made from this number alone.
  ScalarType defaultType() const {
    if (isIntegral()) return type();
    return category_ == Category::Floating ? ScalarType::Float : ScalarType::ComplexFloat;
  }

  template <typename T>
  T to() const {
    return isIntegral() ? convert<T>(integer_) : convert<T>(complex_);
  }

  double toDouble() const { return complex_.real(); }
  bool equals(double value) const { return complex_ == value; }

 private:
  Category category_;
  Int integer_ = 0;
  Complex complex_;
};

}  // namespace tw
