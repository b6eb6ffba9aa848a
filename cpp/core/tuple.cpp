#include "core/tuple.h"

#include <unordered_set>

#include "core/limits.h"

namespace tw {
namespace {

template <typename... Values>
TupleElements elementsOf(Values&... values) {
  TupleElements elements;
  (elements.push_back(std::move(values)), ...);
  return elements;
}

}  // namespace

Ref<TupleType> TupleType::createNamed(std::string name, std::vector<std::string> fieldNames) {
  std::unordered_set<std::string_view> seen;
  for (const std::string& field : fieldNames)
    TW_CHECK(seen.insert(field).second, "{} has the field '{}' twice", name, field);
  return makeRef<TupleType>(std::move(name), std::move(fieldNames));
}

Tuple::Tuple(TupleElements elements, Ref<TupleType> type) : type_(std::move(type)) { setElements(std::move(elements)); }

Ref<Tuple> Tuple::create(IValue first) { return create(elementsOf(first)); }

Ref<Tuple> Tuple::create(IValue first, IValue second) { return create(elementsOf(first, second)); }

Ref<Tuple> Tuple::create(IValue first, IValue second, IValue third) { return create(elementsOf(first, second, third)); }

Ref<Tuple> Tuple::create(std::vector<IValue> elements) {
  TupleElements moved;
  moved.reserve(elements.size());
  for (IValue& element : elements) moved.push_back(std::move(element));
  return create(std::move(moved));
}

Ref<Tuple> Tuple::create(std::span<const IValue> elements) { return create(TupleElements(elements)); }

Ref<Tuple> Tuple::create(TupleElements elements) { return createNamed(std::move(elements), {}); }

Ref<Tuple> Tuple::createNamed(TupleElements elements, Ref<TupleType> type) {
  return makeRef<Tuple>(std::move(elements), std::move(type));
}

void Tuple::setElements(TupleElements elements) {
  TW_CHECK_AS(Range, !type_ || type_->fieldNames().size() == elements.size(), "{} has {} fields, but got {} elements",
              type_->name(), type_->fieldNames().size(), elements.size());
  elements_ = std::move(elements);
}

std::uint64_t Tuple::hash() const {
  const NestingGuard guard("a tuple is");
  std::uint64_t hash = size();
  for (const IValue& element : elements_) hash = std::rotl((hash ^ element.hash()) * 0x9E3779B97F4A7C15, 29);
  return hash;
}

}  // namespace tw
