#include "bindings/natives.h"
#include "formats/torchscript/module.h"

namespace tw::bindings {

std::span<const Native> scriptNatives() {
  using script::Module;
  static constexpr Native kNatives[] = {
      native("Script.read", [](const Ref<Dict>& entries) { return makeRef<Module>(Archive(entries)); }),
      native("Script.prepare", [](Module& module, bool optimizes) { module.prepare(optimizes); }),
      native("Script.call", [](Module& module, std::string_view path,
                               ListRef<IValue> arguments) { return module.call(path, arguments); }),
      native("Script.attribute", [](Module& module, std::string_view path) { return module.attribute(path); }),
      native("Script.setAttribute",
             [](Module& module, std::string_view path, const IValue& value) { module.setAttribute(path, value); }),
      native("Script.setTraining", [](Module& module, bool isTraining) { module.setTraining(isTraining); }),
      native("Script.isTraining", [](Module& module) { return module.isTraining(); }),
      native("Script.state", [](Module& module, bool onlyParameters) { return module.state(onlyParameters); }),
      native("Script.methodNames", [](Module& module) { return module.methodNames(); }),
      native("Script.summary", [](Module& module) { return module.summary(); }),
  };
  return kNatives;
}

}  // namespace tw::bindings
