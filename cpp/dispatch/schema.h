#pragma once

#include "core/dict.h"
#include "core/tuple.h"

namespace tw {

/// One value for each parameter of a schema, in order.
using Arguments = SmallVector<IValue, 8>;

/// Devices, layouts and memory formats travel as strings.
enum class TypeKind : std::uint8_t {
  Any,
  Tensor,
  Scalar,
  Int,
  Float,
  Bool,
  String,
  Dtype,
  Device,
  Layout,
  MemoryFormat,
  Generator
};

struct Parameter {
  std::string name;
  TypeKind kind = TypeKind::Any;
  bool isList = false;
  bool isOptional = false;
  bool hasOptionalElements = false;
  bool isKeywordOnly = false;
  bool isAliased = false;       ///< `Tensor(a)`: a result may share its storage.
  bool isWritten = false;       ///< `Tensor(a!)`
  std::size_t fixedLength = 0;  ///< The 2 of `int[2]`.
  std::optional<IValue> defaultValue;
};

/// An operator's signature, in ATen's notation.
struct Schema {
  /// Throws for text that is not a schema.
  static Schema parse(std::string_view text);

  std::optional<std::size_t> positionOf(std::string_view parameterName) const;

  std::vector<Parameter> parameters;
  std::vector<Parameter> results;
  Ref<TupleType> resultType;  ///< Set when there are several results, all named.
};

}  // namespace tw
