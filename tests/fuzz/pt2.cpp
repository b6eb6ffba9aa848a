#include "formats/pt2.h"

#include "harness.h"

void tw::fuzz::parse(std::string_view input) {
  const Ref<Program> program = readExportedProgram(archiveFrom(input), "model");
  for (const State::Entry& entry : program->state().entries()) touch(entry.value());
  program->summary();
  // Without optimizing, which would run whatever operators the file applies to its constants.
  program->prepare(false);
}
