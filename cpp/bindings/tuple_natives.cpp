#include <unordered_set>

#include "bindings/natives.h"

namespace tw::bindings {
namespace {

using Elements = Held<TupleElements>;

/// A tuple that held itself would never be freed.
void checkNotInside(const Tuple& tuple, std::span<const IValue> values) {
  std::vector<const IValue*> waiting;
  std::unordered_set<const RefCounted*> seen;
  for (const IValue& value : values) waiting.push_back(&value);
  while (!waiting.empty()) {
    const IValue& value = *waiting.back();
    waiting.pop_back();
    TW_CHECK_AS(Type, value.identity() != &tuple, "a tuple cannot contain itself");
    TW_CHECK_AS(Type, value.tag() != IValue::Tag::Object, "a tuple cannot contain a {}", value.typeName());
    if (!seen.insert(value.identity()).second) continue;
    if (value.isSequence()) {
      for (const IValue& element : value.toSequence()) waiting.push_back(&element);
    } else if (value.isDict()) {
      for (const auto& [key, element] : value.toDict()->entries()) waiting.insert(waiting.end(), {&key, &element});
    }
  }
}

/// From a list, or from held elements.
TupleElements elementsOf(const IValue& source) {
  const Elements* const held = source.as<Elements>();
  TupleElements elements = held ? held->value : TupleElements(source.toSequence());
  for (const IValue& element : elements)
    TW_CHECK_AS(Type, element.tag() != IValue::Tag::Object, "a tuple cannot contain a {}", element.typeName());
  return elements;
}

Ref<Tuple> createNamed(const IValue& elements, std::string_view name, ListRef<std::string_view> fields) {
  return Tuple::createNamed(elementsOf(elements),
                            TupleType::createNamed(std::string(name), {fields.begin(), fields.end()}));
}

void setElements(Tuple& tuple, TupleElements elements) {
  checkNotInside(tuple, elements);
  tuple.setElements(std::move(elements));
}

void setElement(Tuple& tuple, Int index, const IValue& element) {
  checkNotInside(tuple, {&element, 1});
  tuple.unsafeSetElement(checkedIndex(index, tuple.size()), element);
}

IValue typeOf(const Tuple& tuple) {
  return tuple.type() ? IValue(std::vector<IValue>{tuple.type()->name(), tuple.type()->fieldNames()}) : IValue();
}

}  // namespace

std::span<const Native> tupleNatives() {
  static constexpr Native kNatives[] = {
      native("IValue.same", [](const IValue& value) { return value; }),
      native("IValue.double", [](double value) { return value; }),
      native("IValue.typeName", [](const IValue& value) { return value.typeName(); }),
      native("IValue.equals", [](const IValue& a, const IValue& b) { return a == b; }),
      native("IValue.hash", [](const IValue& value) { return value.hash(); }),
      native("IValue.toTuple", [](const IValue& value) { return value.toTuple(); }),
      native("TupleElements.create", [](const IValue& source) { return hold(elementsOf(source)); }),
      native("TupleElements.size", [](const Elements& self) { return self.value.size(); }),
      native("TupleElements.isInline", [](const Elements& self) { return self.value.isInline(); }),
      native("TupleElements.at",
             [](const Elements& self, Int index) { return self.value[checkedIndex(index, self.value.size())]; }),
      native("Tuple.create", [](const IValue& elements) { return Tuple::create(elementsOf(elements)); }),
      native("Tuple.createNamed", [](const IValue& elements, std::string_view name,
                                     ListRef<std::string_view> fields) { return createNamed(elements, name, fields); }),
      native("Tuple.size", [](const IValue& self) { return self.toTuple()->size(); }),
      native("Tuple.type", [](const IValue& self) { return typeOf(*self.toTuple()); }),
      native("Tuple.setElements",
             [](const IValue& self, const IValue& elements) { setElements(*self.toTuple(), elementsOf(elements)); }),
      native("Tuple.setElement",
             [](const IValue& self, Int index, const IValue& element) { setElement(*self.toTuple(), index, element); }),
  };
  return kNatives;
}

}  // namespace tw::bindings
