#pragma once

// The small records of the export schema.

#include "formats/json.h"
#include "graph/ir.h"

namespace tw::pt2 {

/// A union is an object with one key.
struct Variant {
  explicit Variant(const Json& json);

  std::string_view tag;
  const Json& value;
};

ScalarType readDtype(const Json& json);
TensorType readTensorType(const Json& json);
TensorGeometry readGeometry(const Json& json);

/// The value of an argument that names no other value, else nothing.
std::optional<IValue> readLiteral(const Variant& argument);

}  // namespace tw::pt2
