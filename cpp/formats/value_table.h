#pragma once

#include "formats/python_object.h"

namespace tw {

/// In the order of js/io/value-table.ts.
enum class RowKind : std::uint8_t { List, Tuple, Set, Record, Map, Object, BigInteger };

/// Lays out values that may be shared or circular as a list of rows that are neither, with the root in a list in row 0.
/// A tensor, a string, bytes or a complex number is its own row. Any other row is a list of its kind, its children,
/// and the positions of those children that are the numbers of other rows.
std::vector<IValue> tabulate(const IValue& root);

}  // namespace tw
