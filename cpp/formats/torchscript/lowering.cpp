#include "core/limits.h"
#include "formats/torchscript/lowerer.h"

namespace tw::script {
namespace {

bool isModule(const IValue& value) { return value.as<Instance>() && value.as<Instance>()->isModule(); }

}  // namespace

IValue formOf(const IValue& argument) {
  if (argument.isNone() || argument.isBool() || isModule(argument)) return argument;
  if (argument.isTensor()) {
    const Tensor& tensor = argument.toTensor();
    return -1 - (tensor.dim() << 9 | static_cast<Int>(tensor.dtype()) << 1 | (tensor.isContiguous() ? 1 : 0));
  }
  if (!argument.isTuple()) return static_cast<Int>(argument.tag());
  const NestingGuard guard("an argument is");
  TupleElements forms;
  if (argument.toTuple()->type()) forms.push_back(argument.toTuple()->type()->name());
  for (const IValue& element : argument.toSequence()) forms.push_back(formOf(element));
  return Tuple::create(std::move(forms));
}

Symbol Lowerer::specialize(const Symbol& input, const IValue& argument) {
  if (isModule(argument)) return Symbol::of(argument);
  if (!specializes_) return input;
  if (argument.isNone() || argument.isBool()) return Symbol::of(argument);
  Symbol known = input;
  known.kinds = only(argument.tag());
  if (argument.isNumber()) known.value = argument;
  if (argument.isTensor()) {
    known.value = withoutValues(argument.toTensor());
    builder_.setType(known);
  }
  if (!argument.isTuple()) return known;
  std::vector<Symbol> elements = builder_.unpack(input, argument.toSequence().size());
  for (std::size_t i = 0; i < elements.size(); ++i) elements[i] = specialize(elements[i], argument.toSequence()[i]);
  known = Symbol::sequence(known.kinds, std::move(elements), nullptr);
  known.names = argument.toTuple()->type();
  return known;
}

Lowered Lowerer::run(const Function& function, std::span<const IValue> arguments) {
  Block root;
  builder_.open(root);
  builder_.file = function.file;
  builder_.line = function.line;
  Call call{&function};
  for (const IValue& argument : arguments) {
    const Symbol input = builder_.declare(Symbol::ofKinds(kAny));
    root.graph.inputs.push_back(input.id);
    call.arguments.push_back(specialize(input, argument));
  }
  const ValueId result = builder_.use(inlineCall(function, call), true);
  root.graph.outputs = {result};
  context_.mutability.markWrittenConstants(root.graph);
  lowered_.graph = std::move(root.graph);
  return std::move(lowered_);
}

Lowered lower(const Context& context, const Function& function, std::span<const IValue> arguments, bool specializes) {
  // An attempt takes all that is not known to change for constant. It counts only if it finds nothing more that does.
  constexpr int kMostAttempts = 64;
  Dict changedLists;
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    const auto knowledge = [&] { return context.mutability.revision() + changedLists.size(); };
    const std::size_t before = knowledge();
    Lowerer lowerer(context, changedLists, specializes);
    try {
      Lowered lowered = lowerer.run(function, arguments);
      if (knowledge() == before) return lowered;
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::OutOfMemory) throw;
      if (knowledge() != before && !lowerer.builder().isExhausted()) continue;
      throwError(error.kind() == ErrorKind::NotSupported ? error.kind() : ErrorKind::Format,
                 format("{}: {}", lowerer.builder().position(), error.what()));
    }
  }
  fail<ErrorKind::NotSupported>("{}:{}: what '{}' changes was not known after the limit of {} passes", function.file,
                                function.line, function.name, kMostAttempts);
}

}  // namespace tw::script
