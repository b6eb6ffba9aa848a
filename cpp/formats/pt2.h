#pragma once

#include "formats/archive.h"
#include "graph/program.h"

namespace tw {

/// Reads what `torch.export.save` wrote. Operators that do not exist here become Missing nodes. The parameters of
/// a program that `isTrainable` require gradients, and its regions without gradients are kept.
Ref<Program> readExportedProgram(const Archive& archive, std::string_view modelName, bool isTrainable = false);

}  // namespace tw
