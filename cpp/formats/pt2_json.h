#pragma once

// The small records of the export schema.

#include <nlohmann/json.hpp>

#include "graph/ir.h"

namespace tw::pt2 {

using Json = nlohmann::json;

/// Throws for text that is nested past the limit, so that everything after may recurse freely.
Json parseJson(std::string_view text);

/// A union is an object with one key.
struct Variant {
  explicit Variant(const Json& json);

  std::string_view tag;
  const Json& value;
};

const std::string& textOf(const Json& json);
const Json::array_t& listOf(const Json& json);
Int integerOf(const Json& json);

ScalarType readDtype(const Json& json);
TensorType readTensorType(const Json& json);
TensorGeometry readGeometry(const Json& json);

/// The value of an argument that names no other value, else nothing.
std::optional<IValue> readLiteral(const Variant& argument);

}  // namespace tw::pt2
