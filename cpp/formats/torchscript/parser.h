#pragma once

#include "formats/torchscript/syntax.h"

namespace tw::script {

/// Adds the definitions in an entry such as "code/__torch__/models/net.py". An error gives the path and the line.
void parseFile(std::string_view path, std::string_view source, Code& code);

}  // namespace tw::script
