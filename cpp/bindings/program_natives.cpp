#include "bindings/natives.h"
#include "formats/pt2.h"
#include "graph/quantizer.h"

namespace tw::bindings {
namespace {

/// What `generate` needs to know of a decoder.
Ref<Dict> describeDecoder(const Program& program) {
  const Signature& signature = program.signature();
  Int mostTokens = signature.ranges.empty() ? 1 : std::numeric_limits<std::int32_t>::max();
  for (const Signature::Range& range : signature.ranges) mostTokens = std::min(mostTokens, range.most);
  return Dict::create({{"cacheLength", program.runningState().cacheLength()},
                       {"mostTokens", std::max<Int>(mostTokens, 1)},
                       {"takesKeywords", !signature.keywords.children.empty()}});
}

}  // namespace

std::span<const Native> programNatives() {
  static constexpr Native kNatives[] = {
      native("Program.read", [](const Ref<Dict>& entries, std::string_view name,
                                bool isTrainable) { return readExportedProgram(Archive(entries), name, isTrainable); }),
      native("Program.prepare", [](Program& program, bool optimizes) { program.prepare(optimizes); }),
      native("Program.reset", [](Program& program) { program.runningState().reset(); }),
      native("Program.describeDecoder", [](Program& program) { return describeDecoder(program); }),
      native("Quantizer.plan",
             [](Program& program, const Ref<Dict>& entries, Int choice) {
               using enum kernels::WeightFormat;
               constexpr std::array kFormats{Int8, Int4, Int7};  // As in js/io/quantize.ts.
               return makeRef<Quantizer>(kFormats[checkedIndex(choice, kFormats.size())], program.graph(), *entries);
             }),
      native("Quantizer.absorb", [](Quantizer& quantizer, std::string_view path,
                                    const Tensor& bytes) { return quantizer.absorb(std::string(path), bytes); }),
      native("Quantizer.prepare", [](Quantizer& quantizer, Program& program) { program.prepare(true, &quantizer); }),
      native("Program.run", [](Program& program, ListRef<IValue> arguments) { return program.run(arguments); }),
      native("Program.stateDict", [](Program& program) { return program.state().snapshot(); }),
      native("Program.parameters", [](Program& program, bool areLive) { return program.state().parameters(areLive); }),
      native("Program.summary", [](Program& program) { return program.summary(); }),
  };
  return kNatives;
}

}  // namespace tw::bindings
