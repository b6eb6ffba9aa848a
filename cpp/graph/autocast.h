#pragma once

#include "graph/ir.h"

namespace tw {

/// Spells out the casts that autocast made for the nodes from `firstNode` on. A file does not list them, but it gives
/// each result's dtype, and autocast only ever casts an operator's floating inputs to that.
void spellOutAutocast(Graph& graph, std::size_t firstNode);

}  // namespace tw
