#include "bindings/natives.h"
#include "formats/checkpoint.h"
#include "formats/safetensors.h"
#include "formats/value_table.h"

namespace tw::bindings {

std::span<const Native> fileNatives() {
  static constexpr Native kNatives[] = {
      native("Checkpoint.read",
             [](const Ref<Dict>& entries, std::string_view path) {
               return tabulate(readCheckpoint(Archive(entries, std::string(path)))->root);
             }),
      native("Checkpoint.layOutLegacy",
             [](const Tensor& start) { return layOutLegacyCheckpoint(Archive::textOf(*start.storage())); }),
      native("Safetensors.readHeader",
             [](const Tensor& header, Int dataSize, Int mostTensors) {
               return readSafetensorsHeader(Archive::textOf(*header.storage()), dataSize, mostTensors);
             }),
      native("Safetensors.dtypeName", [](ScalarType dtype) { return safetensorsDtypeName(dtype); }),
  };
  return kNatives;
}

}  // namespace tw::bindings
