#include "formats/torchscript/symbol.h"

#include "core/limits.h"

namespace tw::script {

Symbol Symbol::of(IValue constant) {
  const Tags kinds = only(constant.tag());
  return {.kind = Kind::Constant, .kinds = kinds, .value = std::move(constant)};
}

Symbol Symbol::likeTensor(const Tensor& example) {
  return {.kind = Kind::Computed, .kinds = kTensor, .value = example};
}

Symbol Symbol::sequence(Tags kind, std::vector<Symbol> elements, const void* origin) {
  constexpr std::uint32_t kLargest = 1 << 20;
  Symbol made{.kind = Kind::Sequence, .kinds = kind, .elementKinds = 0, .origin = kind == kList ? origin : nullptr};
  for (const Symbol& element : elements) {
    made.depth = std::max(made.depth, element.depth + 1);
    made.size += element.size;
    made.elementKinds |= element.kinds;
    TW_CHECK(made.depth <= kMaxNesting && made.size <= kLargest,
             "a list or a tuple is nested more than {} deep, or has more than {} values", kMaxNesting, kLargest);
  }
  made.elements = std::make_shared<const std::vector<Symbol>>(std::move(elements));
  return made;
}

bool Symbol::isFixed() const {
  return is(Kind::Sequence) ? std::ranges::all_of(*elements, &Symbol::isFixed) : is(Kind::Constant);
}

bool Symbol::hasKnownForm() const {
  if (is(Kind::Sequence)) return std::ranges::all_of(*elements, &Symbol::hasKnownForm);
  return is(Kind::Constant) || kinds == kInt || kinds == kFloat || (kinds == kTensor && !value.isNone());
}

std::optional<IValue> Symbol::example() const {
  if (is(Kind::Sequence)) {
    TupleElements values;
    for (const Symbol& element : *elements) {
      const std::optional<IValue> part = element.example();
      if (!part) return std::nullopt;
      values.push_back(*part);
    }
    return kinds == kList ? IValue(ListRef<IValue>(values)) : Tuple::createNamed(std::move(values), names);
  }
  if (is(Kind::Constant) || (is(Kind::Computed) && !value.isNone())) return value;
  switch (kinds) {
    case kTensor: return Tensor(Storage::meta(1), TensorGeometry({1}), ScalarType::Byte);
    case kInt: return 1;
    case kFloat: return 1.0;
    case kBool: return true;
    case kString: return "";
    default: return std::nullopt;
  }
}

Symbol& Symbol::refine(const Expr& type) {
  if (!is(Kind::Computed) || headOf(type).empty()) return *this;
  annotation = &type;
  if (const std::optional<IValue::Tag> tag = tagOf(type); tag && kinds != only(*tag)) {
    kinds = only(*tag);
    value = {};
  }
  return *this;
}

Symbol Symbol::elementAt(std::optional<std::size_t> position) const {
  // The parts of a tensor all have one form, and other lists that operators give have a fixed length.
  if (is(Kind::Computed) && value.isList() && position && *position < value.toList().size())
    return likeTensor(value.toList()[*position].toTensor());
  Symbol element = ofKinds(elementKinds == 0 ? kAny : elementKinds);
  const std::span<const Expr> parts = annotation ? partsOf(*annotation) : std::span<const Expr>();
  if (parts.empty()) return element;
  if (headOf(*annotation) == "List" || headOf(*annotation) == "Dict") element.refine(parts.back());
  if (headOf(*annotation) == "Tuple" && position && *position < parts.size()) element.refine(parts[*position]);
  return element;
}

Symbol eitherOf(const Symbol& a, const Symbol& b) {
  if (a.is(Symbol::Kind::Unset) != b.is(Symbol::Kind::Unset))
    return a.is(Symbol::Kind::Unset) ? eitherOf(b, b) : eitherOf(a, a);
  Symbol either = Symbol::ofKinds(a.kinds | b.kinds);
  if (a.annotation == b.annotation) either.annotation = a.annotation;
  if (either.kinds == kInt || either.kinds == kFloat) either.value = a.value;
  if (either.kinds != kTensor || !a.hasKnownForm() || !b.hasKnownForm()) return either;
  const Tensor& first = a.value.toTensor();
  const Tensor& second = b.value.toTensor();
  if (first.dtype() == second.dtype() && first.dim() == second.dim()) either.value = withoutValues(first);
  return either;
}

Tensor withoutValues(const Tensor& tensor) {
  // A weight that has been packed has no strides.
  const bool isHollow = std::ranges::count(tensor.strides(), 0) == tensor.dim();
  TensorGeometry geometry = isHollow ? TensorGeometry(tensor.sizes()) : tensor.geometry();
  return {Storage::meta(checkedMultiply(geometry.extent(), tensor.itemSize())), std::move(geometry), tensor.dtype()};
}

}  // namespace tw::script
