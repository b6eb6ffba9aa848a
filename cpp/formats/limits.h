#pragma once

// What a file may ask for. docs/checkpoints.md lists these, with the limits on archives in js/io/limits.ts.

#include "core/error.h"

namespace tw {

inline constexpr std::size_t kMaxPickledValues = 30'000'000;
/// Containers, strings and tensors in a result. Each becomes a JS object, and JS cannot recover from having too many.
inline constexpr std::size_t kMaxLoadedObjects = 4'000'000;
inline constexpr std::size_t kMaxIntegerBytes = 65'536;

/// The work of lowering one TorchScript method, in expressions and values, is held in proportion to the archive.
inline constexpr std::int64_t kFreeLoweringSteps = 50'000;
inline constexpr std::int64_t kLoweringStepsPerByte = 32;
inline constexpr std::int64_t kMaxLoweringSteps = 5'000'000;

inline void checkFileNesting(std::size_t depth) {
  constexpr std::size_t kMost = 1000;
  TW_CHECK_AS(Format, depth <= kMost, "the file's values are nested more than the limit of {} deep", kMost);
}

inline void checkPickledName(std::size_t size) {
  constexpr std::size_t kMost = 1000;
  TW_CHECK_AS(Format, size <= kMost, "the name of a class is longer than the limit of {} bytes", kMost);
}

/// Runs `read`. If a value is of the wrong kind or out of range, that is the file's fault and not the caller's.
template <typename Read>
auto blamingTheFile(std::string_view context, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    const ErrorKind kind = error.kind();
    if (kind != ErrorKind::Runtime && kind != ErrorKind::Type && kind != ErrorKind::Range) throw;
    fail<ErrorKind::Format>("{}: {}", context, error.what());
  }
}

}  // namespace tw
