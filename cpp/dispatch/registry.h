#pragma once

#include "dispatch/operator.h"

namespace tw {

/// The overloads that a name stands for, in the order in which they are tried.
using Overloads = std::vector<const Operator*>;

/// Before any name is looked up. The generator has checked that no two are named alike.
void registerBuiltIns(std::span<const Operator> table);

void registerOperator(const Operator& op);
void unregisterOperator(const Operator& op);

/// "aten::add" gives every overload, "aten::add.Tensor" and "aten::relu.default" one, and an unknown name none.
/// The list stays where it is, and follows later registrations.
const Overloads& overloadsOf(std::string_view name);

/// One overload, or null. "aten::relu" means "aten::relu.default".
const Operator* findOperator(std::string_view name);

/// Like findOperator, for a name that must exist.
const Operator& operatorNamed(std::string_view name);

/// In no particular order.
Overloads allOperators();

}  // namespace tw
