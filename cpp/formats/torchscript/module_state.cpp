// The methods of Module that read and set what it holds.

#include "core/limits.h"
#include "core/local_dispatch_key_set.h"
#include "formats/limits.h"
#include "formats/torchscript/annotations.h"
#include "formats/torchscript/builtins.h"
#include "formats/torchscript/module.h"
#include "graph/program.h"
#include "ops/support/copy.h"

namespace tw::script {
namespace {

/// Visits each submodule under each of its names, as "encoder.0.".
void forEachModule(const Instance& module, const std::string& prefix, std::size_t& count,
                   FunctionRef<void(const Instance&, const std::string&)> visit) {
  const NestingGuard guard("modules are");
  count += 1 + module.attributes->size() + module.type.fields.size();
  TW_CHECK_AS(Format, count <= kMaxLoadedObjects, "the module has more than the limit of {} attributes",
              kMaxLoadedObjects);
  visit(module, prefix);
  for (const auto& [name, value] : module.attributes->entries()) {
    const Instance* const child = value.as<Instance>();
    if (child && child->isModule()) forEachModule(*child, format("{}{}.", prefix, textOf(name)), count, visit);
  }
}

Ref<Dict> describeMethod(const Function& method, const IValue& tracedInputs) {
  const IValue* const traced = tracedInputs.isDict() ? tracedInputs.toDict()->find(method.name) : nullptr;
  const Args examples{"", traced ? traced->toSequence() : std::span<const IValue>()};
  const auto describeTensor = [](const Tensor& tensor) {
    return Dict::create({{"dtype", tensor.dtype()}, {"shape", tensor.sizes()}});
  };
  std::vector<IValue> inputs;
  for (const Declaration& parameter : method.parameters) {
    if (&parameter == method.parameters.data()) continue;
    inputs.emplace_back(Dict::create({{"name", parameter.name},
                                      {"type", describe(parameter.annotation)},
                                      {"isOptional", parameter.value.has_value()},
                                      {"example", withoutInstances(examples[inputs.size()], describeTensor)}}));
  }
  return Dict::create({{"name", method.name}, {"inputs", inputs}, {"output", describe(method.result)}});
}

}  // namespace

IValue Module::attribute(std::string_view path) const {
  const auto [object, name] = resolve(path);
  const Instance& instance = Instance::from(object);
  const Declaration* const field = lookUp(instance.type.fields, name);
  // A `Final` attribute is only in the code.
  const bool isFinal = field && field->value && !instance.attributes->find(name);
  return withoutInstances(isFinal ? defaultOf({}, *field) : instance.get(name),
                          [&](const Tensor& tensor) { return copyOf(weights_.valueOf(tensor)); });
}

void Module::setAttribute(std::string_view path, const IValue& value) {
  const auto [object, name] = resolve(path);
  const Declaration* const field = lookUp(Instance::from(object).type.fields, name);
  TW_CHECK_AS(Type, field && !field->value, "{} has no attribute '{}' that can be set", object.typeName(), name);
  const GradMode frozen(false);
  const std::optional<IValue> converted =
      convertTo(field->annotation, withoutInstances(value, [](const Tensor& tensor) { return copyOf(tensor); }), code_);
  TW_CHECK_AS(Type, converted, "expected '{}' to be {}, but got {}", path, field->annotation, value);
  assign(object, name, *converted);
}

void Module::assign(const IValue& object, const IValue& name, const IValue& value) {
  Instance::from(object).attributes->set(name, value);
  if (mutability_.isAssigned(object, name)) return;
  dropPlans();
  // What would have changed, had it run before this, need not count. That matters to batch norm's statistics.
  if (!hasRun_) mutability_.forget();
}

std::vector<IValue> Module::setTraining(bool isTraining) {
  std::vector<IValue> changed;
  for (const Ref<Instance>& instance : objects_.instances()) {
    const IValue* const flag = instance->isModule() ? instance->attributes->find("training") : nullptr;
    if (flag && *flag != isTraining) assign(changed.emplace_back(instance), "training", isTraining);
  }
  return changed;
}

bool Module::isTraining() const {
  const IValue* const flag = Instance::from(root_).attributes->find("training");
  return flag && *flag == true;
}

void Module::forEachWeight(WeightVisitor visit) const {
  std::size_t count = 0;
  Dict seen;
  forEachModule(Instance::from(root_), "", count, [&](const Instance& module, const std::string& prefix) {
    for (const bool isParameter : {true, false}) {
      const Declaration* const names = lookUp(module.type.fields, isParameter ? "__parameters__" : "__buffers__");
      if (!names || !names->value) continue;
      for (const Expr& name : names->value->operands) {
        const IValue* const value = module.attributes->find(name.literal);
        if (!value || !value->isTensor()) continue;
        visit(prefix + textOf(name.literal), value->toTensor(), isParameter, seen.find(*value) != nullptr);
        seen.set(*value, {});
      }
    }
  });
}

Ref<Dict> Module::state(bool onlyParameters) const {
  Ref<Dict> copies = Dict::create();
  forEachWeight([&](const std::string& name, const Tensor& tensor, bool isParameter, bool isTied) {
    if (!onlyParameters || (isParameter && !isTied))
      copies->set(name, copyOf(weights_.valueOf(tensor), tensor.dtype(), MemoryFormat::Contiguous));
  });
  return copies;
}

std::vector<IValue> Module::methodNames() const {
  std::vector<IValue> names;
  for (const auto& entry : Instance::from(root_).type.methods) names.emplace_back(entry.first);
  return names;
}

Ref<Dict> Module::summary() {
  std::vector<IValue> weights;
  forEachWeight([&](const std::string& name, const Tensor& tensor, bool isParameter, bool isTied) {
    weights.emplace_back(describeWeight(name, tensor, isParameter, isTied));
  });
  const Class& type = Instance::from(root_).type;
  std::vector<IValue> methods;
  for (const auto& entry : type.methods) methods.emplace_back(describeMethod(entry.second, tracedInputs_));
  std::vector<IValue> operators;
  if (const Function* const forward = lookUp(type.methods, "forward")) {
    const Ref<Dict> counts = survey(root_, *forward, forward->parameters.size()).operators;
    for (const auto& [name, count] : counts->entries())
      operators.emplace_back(describeOperator(name.toString(), std::abs(count.toInt()), count.toInt() > 0));
  }
  return Dict::create({{"className", type.name},
                       {"training", isTraining()},
                       {"methods", methods},
                       {"weights", weights},
                       {"operators", operators}});
}

}  // namespace tw::script
