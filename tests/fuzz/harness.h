#pragma once

#include "formats/archive.h"

namespace tw::fuzz {

/// Each target defines this. It may throw an Error, and anything else that goes wrong is a finding.
void parse(std::string_view input);

/// Each entry is "<entry>", its path, a newline and its bytes, as tests/oracle/fuzz_seeds.py writes them. Unlike a
/// zip file, that survives mutation.
Archive archiveFrom(std::string_view input);

/// Reads both ends of a tensor, so that ASan sees one that reaches past its storage.
void touch(const Tensor& tensor);

}  // namespace tw::fuzz
