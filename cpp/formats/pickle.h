#pragma once

#include "formats/archive.h"

namespace tw {

/// Reads the archive that `torch.save` writes, as long as it holds only tensors, numbers, strings and containers.
/// The pickle is read as data: a name in it is looked up in a fixed list, and nothing is imported or called.
IValue readSavedValue(const Archive& archive);

}  // namespace tw
