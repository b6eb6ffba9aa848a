#include "bindings/host.h"
#include "bindings/natives.h"
#include "graph/trace.h"

namespace tw::bindings {

std::span<const Native> traceNatives() {
  static constexpr Native kNatives[] = {
      native("Trace.create", [] { return makeRef<Trace>(); }),
      native("Trace.record",
             [](Trace& trace, TensorList inputs, Int function) {
               return trace.record(inputs, [&](TensorList standIns) { return callHost(function, {standIns}); });
             }),
      native("Trace.fit", [](Trace& trace, TensorList inputs) { return static_cast<Int>(trace.fit(inputs)); }),
      native("Trace.run", [](Trace& trace, ListRef<IValue> inputs) { return trace.run(inputs); }),
  };
  return kNatives;
}

}  // namespace tw::bindings
