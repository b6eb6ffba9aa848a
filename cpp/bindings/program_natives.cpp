#include "bindings/natives.h"
#include "formats/pt2.h"

namespace tw::bindings {

std::span<const Native> programNatives() {
  static constexpr Native kNatives[] = {
      native("Program.read", [](const Ref<Dict>& entries,
                                std::string_view name) { return readExportedProgram(Archive(entries), name); }),
      native("Program.prepare", [](Program& program, bool optimizes) { program.prepare(optimizes); }),
      native("Program.run", [](Program& program, ListRef<IValue> arguments) { return program.run(arguments); }),
      native("Program.stateDict", [](Program& program) { return program.state().snapshot(); }),
      native("Program.parameters", [](Program& program) { return program.state().parameters(); }),
      native("Program.summary", [](Program& program) { return program.summary(); }),
  };
  return kNatives;
}

}  // namespace tw::bindings
