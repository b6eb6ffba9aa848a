#pragma once

#include <nlohmann/json.hpp>

#include "core/scalar_type.h"

namespace tw {

using Json = nlohmann::json;

/// Throws for text that is nested past the limit, so that everything after may recurse freely. Python's bare
/// `Infinity` and `NaN` become strings.
Json parseJson(std::string_view text);

const std::string& textOf(const Json& json);
const Json::array_t& listOf(const Json& json);
Int integerOf(const Json& json);

}  // namespace tw
