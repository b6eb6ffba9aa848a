#include "bindings/host.h"
#include "bindings/modes.h"
#include "bindings/natives.h"
#include "dispatch/profiler.h"
#include "dispatch/registry.h"
#include "kernels/simd_level.h"

namespace tw::bindings {
namespace {

std::vector<IValue> schemasOf(const Overloads& overloads) {
  std::vector<IValue> schemas;
  for (const Operator* op : overloads) schemas.emplace_back(op->schemaText);
  return schemas;
}

std::vector<IValue> profile(Int body) {
  const Profiler profiler;
  callHost(body);
  std::vector<IValue> events;
  for (const Profiler::Event& event : profiler.events()) {
    events.emplace_back(
        Dict::create({{"name", event.op->name()},
                      {"inputShapes", std::vector<IntList>(event.inputShapes.begin(), event.inputShapes.end())},
                      {"startMicroseconds", event.startMicroseconds},
                      {"microseconds", event.microseconds},
                      {"allocatedBytes", event.allocatedBytes},
                      {"liveBytes", event.liveBytes}}));
  }
  return events;
}

}  // namespace

std::span<const Native> dispatchNatives() {
  static constexpr Native kNatives[] = {
      native("Runtime.usesRelaxedSimd", [] { return kernels::usesRelaxedSimd(); }),
      native("Operator.find",
             [](std::string_view name) { return overloadsOf(name).empty() ? 0 : addressOf(&overloadsOf(name)); }),
      native("Operator.schemas", [](std::string_view name) { return schemasOf(overloadsOf(name)); }),
      native("Operator.allSchemas", [] { return schemasOf(allOperators()); }),
      native("Operator.define",
             [](std::string_view schema, Int implementation) { return defineOperator(schema, implementation); }),
      native("Operator.undefine", [](std::string_view name) { undefineOperator(name); }),
      native("Mode.run", [](Int handler, Int body) { runUnderMode(handler, body); }),
      native("Profiler.run", [](Int body) { return profile(body); }),
      native("InferenceMode.isEnabled", [] { return InferenceMode::isEnabled(); }),
      native("InferenceMode.run",
             [](bool enabled, Int body) {
               const InferenceMode guard(enabled);
               callHost(body);
             }),
  };
  return kNatives;
}

}  // namespace tw::bindings
