#pragma once

#include <functional>

#include "core/ivalue.h"

namespace tw {

/// What the passes must know of a step that has no schema. A mask has one bit for each input.
struct Effects {
  static constexpr std::uint32_t kAll = ~std::uint32_t{0};

  /// The last bit stands for all further inputs.
  static constexpr std::uint32_t bitOf(std::size_t position) { return 1U << std::min<std::size_t>(position, 31); }

  std::uint32_t written = 0;  ///< The inputs that it changes, or puts where others may change them.
  std::uint32_t aliased = 0;  ///< The inputs that its result may be, hold, or be a part of.
  bool isPure = true;
  bool sharesResult = false;  ///< Whether code outside the graph may refer to its result, and change it.
};

/// A step of a program that is no operator, such as appending to a list, reading an attribute or raising an exception.
struct Routine {
  Effects effects;
  std::function<IValue(std::span<const IValue>)> run;
};

}  // namespace tw
