#pragma once

#include <vector>

#include "formats/json.h"

namespace tw::pt2 {

/// A node's operator and what it is called with.
struct Call {
  std::string target;
  std::vector<std::pair<std::string_view, const Json*>> arguments;  ///< By the names of their parameters.
  Json outputs;
};

/// Decomposing a program on a GPU replaces some operators by that GPU's kernels. A call of one becomes a call of the
/// operator again. It has only the first output, since the others serve the backward pass.
Call withoutGpuKernel(Call call);

}  // namespace tw::pt2
