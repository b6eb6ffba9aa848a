#pragma once

#include "core/dict.h"

namespace tw {

/// Checks the header of a safetensors file against the number of bytes that follow it. Gives `metadata`, a dict of
/// strings, and `tensors` in the order of their data, each a list of name, dtype, shape, start and byte count.
Ref<Dict> readSafetensorsHeader(std::string_view header, Int dataSize, Int mostTensors);

/// "F32". None if the format lacks the dtype.
IValue safetensorsDtypeName(ScalarType dtype);

}  // namespace tw
