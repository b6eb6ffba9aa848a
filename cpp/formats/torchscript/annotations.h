#pragma once

// The types in an archive's code.

#include "formats/torchscript/instance.h"

namespace tw::script {

/// "List" for `List[int]`. Empty where there is no annotation.
std::string_view headOf(const Expr& annotation);

/// The types between the brackets.
std::span<const Expr> partsOf(const Expr& annotation);

/// The tag of all values of a type, if they have the same.
std::optional<IValue::Tag> tagOf(const Expr& annotation);

/// As it is in the code: "Optional[List[Tensor]]".
std::string describe(const Expr& annotation);

bool isInstance(const IValue& value, const Expr& annotation);

/// A value from JS as one of this type, or nothing if it does not fit. JS does not tell an int from a float, nor always
/// a list from a tuple, and it gives a dict for an object.
std::optional<IValue> convertTo(const Expr& annotation, const IValue& value, const Code& code);

}  // namespace tw::script
