#pragma once

#include <optional>

#include "formats/json.h"

namespace tw::pt2 {

/// Decomposing a program on a GPU replaces some operators by that GPU's kernels. For a node that calls one, this gives
/// a node that calls the operator again. It has only the first output, since the others serve the backward pass.
std::optional<Json> withoutGpuKernel(const Json& node);

}  // namespace tw::pt2
