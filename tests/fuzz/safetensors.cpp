#include "formats/safetensors.h"

#include <cstdlib>

#include "harness.h"

/// The input is the size of the data in 8 bytes, and a header. JS reads wherever the header says, so one that is
/// accepted must fill the data exactly.
void tw::fuzz::parse(std::string_view input) {
  constexpr std::size_t kCountSize = 8;
  if (input.size() < kCountSize) return;
  Int dataSize = 0;
  std::copy_n(input.begin(), kCountSize, reinterpret_cast<char*>(&dataSize));
  const Ref<Dict> header = readSafetensorsHeader(input.substr(kCountSize), dataSize & INT64_MAX, 1000);
  Int covered = 0;
  for (const IValue& tensor : header->find("tensors")->toList()) {
    const std::vector<IValue>& fields = tensor.toList();
    const Int size = TensorGeometry(fields[2].toShape()).numel() * itemSizeOf(fields[1].toDtype());
    if (fields[3] != covered || fields[4] != size) std::abort();
    covered += size;
  }
  if (covered != (dataSize & INT64_MAX)) std::abort();
}
