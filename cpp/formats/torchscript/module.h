#pragma once

#include "formats/archive.h"
#include "formats/torchscript/lowering.h"
#include "formats/torchscript/objects.h"

namespace tw::script {

/// The module in a file of `torch.jit.save`. A path names a method or an attribute, as "encoder.layers.0.weight".
class Module final : public Object {
 public:
  explicit Module(const Archive& archive);

  /// Makes it ready to run. Throws if `forward` needs operators that do not exist here, and names them all.
  void prepare(bool optimizes);

  /// Keyword arguments may come in one last dict.
  IValue call(std::string_view path, std::span<const IValue> arguments);

  /// Tensors are copied, both ways.
  IValue attribute(std::string_view path) const;
  void setAttribute(std::string_view path, const IValue& value);

  /// Gives the modules that were in the other mode.
  std::vector<IValue> setTraining(bool isTraining);
  bool isTraining() const;

  /// Copies of the parameters and buffers. With `onlyParameters`, of the parameters alone, with tied ones once.
  Ref<Dict> state(bool onlyParameters) const;

  std::vector<IValue> methodNames() const;

  /// Its methods, weights and operators, as plain values. It needs no weight's data.
  Ref<Dict> summary();

  std::string_view className() const override { return "ScriptModule"; }

 private:
  struct Plan;
  using WeightVisitor = FunctionRef<void(const std::string& name, const Tensor&, bool isParameter, bool isTied)>;

  std::pair<IValue, std::string> resolve(std::string_view path) const;
  Arguments bind(const IValue& object, const Function& method, std::span<const IValue> given) const;
  IValue defaultOf(const Function& method, const Declaration& parameter) const;
  Lowered survey(const IValue& object, const Function& method, std::size_t argumentCount);
  IValue enter(const Function& method, std::span<const IValue> arguments);
  IValue run(const Function& method, std::span<const IValue> arguments);
  void dropPlans();
  void assign(const IValue& object, const IValue& name, const IValue& value);
  void forEachWeight(WeightVisitor visit) const;

  Code code_;
  Objects objects_{code_};
  Weights weights_;
  Mutability mutability_{weights_};
  Context context_{code_, mutability_};
  IValue root_;
  IValue tracedInputs_;  ///< None, or for each traced method its arguments, with meta tensors.
  Dict plans_;
  std::size_t plannedRevision_ = 0;
  bool optimizes_ = false;
  bool hasRun_ = false;
};

}  // namespace tw::script
