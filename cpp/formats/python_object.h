#pragma once

// The values in a pickle that an IValue has no kind for.

#include "core/dict.h"

namespace tw {

/// What a pickle says about an object whose class is not known here. It is only data.
struct PythonObject final : Object {
  explicit PythonObject(IValue name, IValue arguments = {}) : name(std::move(name)), arguments(std::move(arguments)) {}

  /// A set or a frozenset is such an object, with its elements in `items`.
  static Ref<PythonObject> set(std::span<const IValue> elements) {
    Ref<PythonObject> set = makeRef<PythonObject>(kSetName);
    set->items = std::vector(elements.begin(), elements.end());
    return set;
  }

  std::string_view className() const override { return name.toString(); }
  bool isSet() const { return className() == kSetName && items.isList(); }

  static constexpr std::string_view kSetName = "builtins.set";

  IValue name;         ///< "torch.nn.modules.linear.Linear": its class, or the function that would make it.
  IValue arguments;    ///< A tuple. None if this is the class or the function itself.
  IValue keywords;     ///< A dict, or None.
  IValue state;        ///< Usually a dict of its attributes.
  IValue items;        ///< A list if it is like one, else None.
  IValue entries;      ///< A dict if it is like one, else None.
  IValue replacement;  ///< What it turned out to be once its state was known, else None.
};

/// An integer that needs more than 64 bits.
struct BigInteger final : Object {
  explicit BigInteger(std::string_view bytes) : bytes(bytes) {}

  /// An int if it fits one.
  static IValue narrowest(std::string_view bytes);

  std::string_view className() const override { return "int"; }

  std::string bytes;  ///< Two's complement, least significant first.
};

}  // namespace tw
