#include "formats/checkpoint.h"
#include "formats/value_table.h"
#include "harness.h"

void tw::fuzz::parse(std::string_view input) {
  const Archive archive = archiveFrom(input);
  if (!archive.has("data.pkl")) return void(layOutLegacyCheckpoint(input));
  for (const IValue& row : tabulate(readCheckpoint(archive)->root)) {
    if (row.isTensor()) touch(row.toTensor());
  }
}
