// The only file that compiles fmt's implementation. The others see just its small base header.
#define FMT_HEADER_ONLY

#include "core/error.h"

#include <array>

namespace tw {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

std::string describe(std::span<const std::int64_t> values) {
  std::string text;
  for (const std::int64_t value : values) text += format("{}{}", text.empty() ? "" : ", ", value);
  return "[" + text + "]";
}

std::string byteText(double bytes) {
  if (bytes < 1024) return format("{} bytes", bytes);
  constexpr std::array kUnits{"KiB", "MiB", "GiB", "TiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 * 1024 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
  return format("{:.1f} {}", bytes / 1024, kUnits[unit]);
}

void Error::addContext(std::string_view context) {
  message_ = format("{}: {}", context, message_);
  operatorPrefixSize_ = 0;
}

void Error::nameOperator(std::string_view name) {
  message_.erase(0, operatorPrefixSize_);
  addContext(name);
  operatorPrefixSize_ = name.size() + 2;
}

void throwError(ErrorKind kind, std::string message) { throw Error(kind, std::move(message)); }

}  // namespace tw
