#pragma once

#include "core/dict.h"
#include "core/tuple.h"
#include "kernels/function_ref.h"

namespace tw {

/// The nesting of a program's inputs or outputs, whose leaves the graph takes or gives in order.
struct Tree {
  enum class Kind : std::uint8_t { Leaf, Tuple, List, Dict };

  /// Takes the next leaves from `leaves`, and builds the nested value.
  IValue build(std::span<const IValue>& leaves) const;

  /// Calls `visit` for each leaf in order, with null where `value` lacks it. Throws for a value of another structure.
  /// `pathOf` names `value`, and is called only for an error.
  void flatten(const IValue* value, FunctionRef<std::string()> pathOf, FunctionRef<void(const IValue*)> visit) const;

  /// Names each leaf in order, as `path[0].mask`.
  void forEachPath(const std::string& path, FunctionRef<void(const std::string&)> visit) const;

  /// `path` with the step to one child added.
  std::string childPath(const std::string& path, std::size_t child) const;

  Kind kind = Kind::Leaf;
  std::vector<Tree> children;
  std::vector<IValue> keys;  ///< Of a dict.
  Ref<TupleType> names;      ///< Of a named tuple.
};

}  // namespace tw
