#include "formats/torchscript/mutability.h"

#include "graph/aliases.h"

namespace tw::script {
namespace {

/// Views of one storage change together.
IValue keyOf(const IValue& value) {
  return reinterpret_cast<std::uintptr_t>(value.isTensor() ? value.toTensor().storage().get() : value.identity());
}

bool canChange(const IValue& value) {
  return value.isTensor() || value.isList() || value.isDict() || value.as<Instance>();
}

}  // namespace

void forEachPart(const IValue& value, bool entersInstances, FunctionRef<void(const IValue&)> visit) {
  Dict seen;
  std::vector<IValue> waiting{value};
  while (!waiting.empty()) {
    const IValue part = std::move(waiting.back());
    waiting.pop_back();
    const IValue address = reinterpret_cast<std::uintptr_t>(part.identity());
    if ((!canChange(part) && !part.isTuple()) || seen.find(address)) continue;
    seen.set(address, {});
    visit(part);
    if (part.isSequence()) waiting.insert(waiting.end(), part.toSequence().begin(), part.toSequence().end());
    const Instance* const instance = entersInstances ? part.as<Instance>() : nullptr;
    if (!instance && !part.isDict()) continue;
    for (const auto& entry : (instance ? instance->attributes : part.toDict())->entries())
      waiting.push_back(entry.second);
  }
}

bool Mutability::isAssigned(const IValue& instance, const IValue& name) const {
  return facts_->find(keyOf(instance)) || facts_->find(Tuple::create(instance, name));
}

void Mutability::markAssigned(const IValue& instance, const IValue& name) {
  if (isAssigned(instance, name)) return;
  if (const IValue* const value = Instance::from(instance).attributes->find(name)) markChanging(*value);
  learn(Tuple::create(instance, name), {});
}

bool Mutability::isChanging(const IValue& value) const {
  bool found = false;
  forEachPart(value, false, [&](const IValue& part) { found |= !part.as<Instance>() && facts_->find(keyOf(part)); });
  return found;
}

void Mutability::markChanging(const IValue& value) {
  forEachPart(value, true, [&](const IValue& part) {
    if (part.isTensor()) weights_.restore(part.toTensor());
    if (canChange(part)) learn(keyOf(part), part);
  });
}

void Mutability::markWrittenConstants(Graph& graph) {
  forEachBlock(graph, [&](const Graph& block) {
    const Aliases aliases(block);
    for (ValueId id = 0; id < block.values.size(); ++id) {
      if (block.constant(id) && aliases.isWritten(id)) markChanging(*block.constant(id));
    }
  });
}

/// The subject is kept, so that nothing else gets its address.
void Mutability::learn(const IValue& key, const IValue& subject) {
  if (facts_->find(key)) return;
  facts_->set(key, subject);
  ++revision_;
}

}  // namespace tw::script
