#include "formats/torchscript/instance.h"

#include "core/limits.h"
#include "formats/limits.h"

namespace tw::script {
namespace {

IValue copyPlainly(const IValue& value, TensorMap mapTensor, std::size_t& count) {
  TW_CHECK_AS(Range, ++count <= kMaxPickledValues, "a result has more than the limit of {} values", kMaxPickledValues);
  if (value.isTensor()) return mapTensor(value.toTensor());
  const Instance* const instance = value.as<Instance>();
  if (!instance && !value.isDict() && !value.isSequence()) return value;
  const NestingGuard guard("a value is");
  if (value.isSequence()) {
    TupleElements elements;
    for (const IValue& element : value.toSequence()) elements.push_back(copyPlainly(element, mapTensor, count));
    if (value.isList()) return ListRef<IValue>(elements);
    return Tuple::createNamed(std::move(elements), value.toTuple()->type());
  }
  const Ref<Dict> copy = Dict::create();
  for (const auto& [key, element] : (instance ? instance->attributes : value.toDict())->entries())
    copy->set(key, copyPlainly(element, mapTensor, count));
  return copy;
}

}  // namespace

Instance& Instance::from(const IValue& value) {
  auto* const instance = value.as<Instance>();
  TW_CHECK_AS(Type, instance, "expected a module or an object, but got {}", value);
  return *instance;
}

const IValue& Instance::get(const IValue& name) const {
  const IValue* const value = attributes->find(name);
  TW_CHECK_AS(Type, value, "{} has no attribute {}", type.name, name);
  return *value;
}

const Function& methodOf(const Class& type, std::string_view name) {
  const Function* const method = lookUp(type.methods, name);
  TW_CHECK_AS(Type, method, "{} has no method '{}'", type.name, name);
  return *method;
}

IValue enumMember(const Class& type, const IValue& nameOrValue, bool isName) {
  for (const auto& [name, field] : type.fields) {
    if (field.value && nameOrValue == (isName ? IValue(name) : field.value->literal))
      return Tuple::createNamed({IValue(name), field.value->literal}, type.tupleType);
  }
  fail<ErrorKind::Type>("{} has no member {}", type.name, nameOrValue);
}

IValue attributeOf(const IValue& owner, const IValue& name) {
  if (owner.isTuple() && owner.toTuple()->type()) {
    const std::vector<std::string>& fields = owner.toTuple()->type()->fieldNames();
    const auto found = std::ranges::find(fields, name.toString());
    if (found != fields.end()) return owner.toSequence()[found - fields.begin()];
  }
  return Instance::from(owner).get(name);
}

IValue withoutInstances(const IValue& value, TensorMap mapTensor) {
  std::size_t count = 0;
  return copyPlainly(value, mapTensor, count);
}

}  // namespace tw::script
