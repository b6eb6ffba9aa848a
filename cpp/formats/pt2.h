#pragma once

#include "formats/archive.h"
#include "graph/program.h"

namespace tw {

/// Reads what `torch.export.save` wrote. Operators that do not exist here become Missing nodes.
Ref<Program> readExportedProgram(const Archive& archive, std::string_view modelName);

}  // namespace tw
