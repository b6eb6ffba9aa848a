#pragma once

// Picks what a call such as `torch.add(a, b)` means. The same rules serve the values of a run, and the examples that
// stand for them while code is lowered.

#include "dispatch/registry.h"
#include "formats/torchscript/builtins.h"

namespace tw::script {

/// The name in a call, and what it may stand for.
class Callee {
 public:
  /// For each parameter of an operator, the position of its argument, or kDefault.
  using Sources = SmallVector<int, 16>;
  static constexpr int kDefault = -1;

  /// The name is as "aten::add". The keywords belong to the last arguments.
  Callee(std::string name, std::vector<std::string> keywords);

  const std::string& name() const { return name_; }
  std::string_view shortName() const { return std::string_view(name_).substr(name_.rfind(':') + 1); }
  const Overloads& operators() const { return *operators_; }
  bool exists() const { return !builtins_->empty() || !operators_->empty(); }

  /// The builtins that arguments of these kinds may fit.
  Builtins findBuiltins(std::span<const Tags> kinds) const;

  bool isSureToFit(const Builtin& builtin, std::span<const Tags> kinds) const;

  /// Null if none fits. A null argument fits any parameter.
  const Operator* findOperator(std::span<const IValue* const> arguments, Sources& sources) const;

  IValue callBuiltin(const Builtin& builtin, std::span<const IValue> arguments) const;

  IValue call(std::span<const IValue> arguments) const;

 private:
  bool match(const Operator& op, std::span<const IValue* const> arguments, Sources& sources) const;
  std::size_t positionalCount(std::size_t argumentCount) const { return argumentCount - keywords_.size(); }
  Tags kindAt(std::span<const Tags> kinds, std::size_t position) const;
  std::optional<std::size_t> optionPosition(std::size_t argumentCount) const;

  std::string name_;
  std::vector<std::string> keywords_;
  const Builtins* builtins_;
  const Overloads* operators_;
};

/// Whether operators want this parameter's values in another way than code has them.
bool needsConversion(const Parameter& parameter);

IValue convertArgument(const Parameter& parameter, const IValue& value);

ScalarType dtypeNumbered(Int number);

MemoryFormat memoryFormatNumbered(Int number);

}  // namespace tw::script
