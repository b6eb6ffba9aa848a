#pragma once

#include "dispatch/registry.h"

namespace tw {

/// Picks the first overload that a call fits, and fills `arguments` for it, defaults included. Keywords may be in
/// camelCase. If none fits, throws a TypeError that says why. `keywords` may be null.
const Operator& bindCall(const Overloads& overloads, std::span<const IValue> positional, const Dict* keywords,
                         Arguments& arguments);

std::string camelCase(std::string_view name);

/// Whether a keyword, in camelCase or not, means this name.
bool spellsName(std::string_view keyword, std::string_view name);

/// Whether a value has the parameter's type as it is.
bool fitsParameter(const Parameter& parameter, const IValue& value);

}  // namespace tw
