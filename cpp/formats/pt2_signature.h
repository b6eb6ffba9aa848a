#pragma once

#include "formats/pt2_json.h"
#include "graph/signature.h"

namespace tw::pt2 {

/// `inputs` are the leaves in order, with no paths yet.
Signature readSignature(const Json& program, std::vector<Signature::Input> inputs);

}  // namespace tw::pt2
