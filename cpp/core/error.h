#pragma once

#include <fmt/base.h>

#include <cstdint>
#include <exception>
#include <span>
#include <string>
#include <string_view>

namespace tw {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments);

/// "[2, 3]". Any type with a `describe` overload can be an argument of format and fail.
std::string describe(std::span<const std::int64_t> values);

template <typename T>
decltype(auto) printable(const T& value) {
  if constexpr (!std::is_arithmetic_v<T> && !std::is_convertible_v<T, std::string_view>) {
    return describe(value);
  } else {
    return value;
  }
}

template <typename... Args>
using Pattern = fmt::format_string<std::remove_cvref_t<decltype(printable(std::declval<const Args&>()))>...>;

/// An object, because a function of this name would compete with std::format in argument-dependent lookup.
inline constexpr struct {
  template <typename... Args>
  std::string operator()(Pattern<Args...> pattern, const Args&... arguments) const {
    return [&](const auto&... values) {
      return formatArguments(pattern.get(), fmt::make_format_args(values...));
    }(printable(arguments)...);
  }
} format;

/// "1.5 MiB"
std::string byteText(double bytes);

/// Each kind is one Error class in JS: see js/runtime/errors.ts.
enum class ErrorKind : std::uint8_t { Runtime, Type, Range, NotSupported, OutOfMemory, Format };

class Error : public std::exception {
 public:
  Error(ErrorKind kind, std::string message) : kind_(kind), message_(std::move(message)) {}

  ErrorKind kind() const { return kind_; }
  const char* what() const noexcept override { return message_.c_str(); }

  /// Puts "context: " before the message, as the error passes a layer that knows where it happened.
  void addContext(std::string_view context);

  /// Names the operator. The outermost one replaces those that it called, since it is the one the user wrote.
  void nameOperator(std::string_view name);

 private:
  ErrorKind kind_;
  std::string message_;
  std::size_t operatorPrefixSize_ = 0;
};

[[noreturn]] void throwError(ErrorKind kind, std::string message);

template <ErrorKind Kind = ErrorKind::Runtime, typename... Args>
[[noreturn, gnu::cold, gnu::noinline]] void fail(Pattern<Args...> pattern, const Args&... arguments) {
  throwError(Kind, format(pattern, arguments...));
}

}  // namespace tw

/// Macros, so that the message's arguments are evaluated only on failure.
#define TW_CHECK_AS(kind, condition, ...) ((condition) ? void() : ::tw::fail<::tw::ErrorKind::kind>(__VA_ARGS__))
#define TW_CHECK(condition, ...) TW_CHECK_AS(Runtime, condition, __VA_ARGS__)
