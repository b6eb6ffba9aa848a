#pragma once

// The files that `torch.save` writes.

#include "formats/archive.h"
#include "formats/pickle.h"

namespace tw {

/// Reads the entry `<name>.pkl`, whose storages are the entries in the folder `<name>`. All tensors are on the CPU.
Ref<Pickle> readCheckpoint(const Archive& archive, std::string_view name = "data");

/// The same with meta tensors, for a pickle whose storages were left out.
Ref<Pickle> readCheckpointShapes(const Archive& archive, std::string_view name);

/// A file from before PyTorch 1.6 is five pickles and then its storages. Given its start, this says where the entries
/// of an archive would be: `pickleStart`, `pickleEnd` and `storagesStart`, and `storages`, a list of key, element
/// count and element size. Each storage follows its count, of 8 bytes. None if more of the file is needed.
IValue layOutLegacyCheckpoint(std::string_view start);

}  // namespace tw
