#include "formats/torchscript/objects.h"

#include "core/limits.h"
#include "formats/limits.h"

namespace tw::script {

Objects::~Objects() {
  for (const Ref<Instance>& instance : instances_) instance->attributes->clear();
}

IValue Objects::read(const Ref<Pickle>& pickle) {
  IValue value = blamingTheFile("the module's data is damaged", [&] { return restore(pickle->root); });
  restored_.clear();
  return value;
}

IValue Objects::restore(const IValue& value) {
  if (!value.identity() || value.isString()) return value;
  if (const auto found = restored_.find(value.identity()); found != restored_.end()) return found->second;
  const NestingGuard guard("its values are");
  return restored_[value.identity()] = restoreContainer(value);
}

IValue Objects::restoreContainer(const IValue& value) {
  if (const PythonObject* const object = value.as<PythonObject>()) return restoreObject(*object);
  // Detached, so that it is the only view of its storage if the archive has no other.
  if (value.isTensor()) return value.toTensor().detached();
  if (value.isDict()) {
    const Ref<Dict> dict = Dict::create();
    for (const auto& [key, element] : value.toDict()->entries()) dict->set(key, restore(element));
    return dict;
  }
  if (!value.isSequence()) return value;
  std::vector<IValue> elements;
  for (const IValue& element : value.toSequence()) elements.push_back(restore(element));
  return value.isList() ? IValue(std::move(elements)) : Tuple::create(std::move(elements));
}

IValue Objects::restoreObject(const PythonObject& object) {
  // These functions only tell TorchScript the type of a container.
  if (object.className().starts_with("torch.jit._pickle.") && !object.arguments.toSequence().empty())
    return restore(object.arguments.toSequence()[0]);
  const Class* const type = lookUp(code_.classes, object.className());
  TW_CHECK_AS(NotSupported, type, "the archive holds a {}, which its code does not define, and which is not supported",
              object.className());
  if (type->kind == Class::Kind::Enum && !object.arguments.toSequence().empty())
    return enumMember(*type, object.arguments.toSequence()[0], false);

  const IValue state = restore(object.state);
  const Ref<Instance> instance = instances_.emplace_back(makeRef<Instance>(*type));
  if (type->methods.contains("__setstate__")) {
    states_.emplace_back(instance, state);
    return instance;
  }
  instance->attributes = state.toDict();
  return instance;
}

void Objects::findWeights() {
  for (const Ref<Instance>& instance : instances_) {
    for (const auto& [name, value] : instance->attributes->entries()) {
      const Instance* const child = value.as<Instance>();
      instance->holdsWeights |= child ? child->holdsWeights : value.isTensor() && value.toTensor().dim() > 1;
    }
  }
}

}  // namespace tw::script
