#include "formats/torchscript/annotations.h"

#include "core/limits.h"

namespace tw::script {
namespace {

using Tag = IValue::Tag;

bool isChoice(const Expr& annotation) { return headOf(annotation) == "Optional" || headOf(annotation) == "Union"; }

/// The type of an element of a list or a tuple, or of a key (0) or a value (1) of a dict.
const Expr& partAt(const Expr& annotation, std::size_t position) {
  [[clang::no_destroy]] static const Expr kAnything;
  const std::span<const Expr> parts = partsOf(annotation);
  if (headOf(annotation) == "List") position = 0;
  return position < parts.size() ? parts[position] : kAnything;
}

bool hasRightLength(const IValue& sequence, const Expr& annotation) {
  return headOf(annotation) != "Tuple" || annotation.kind != Expr::Kind::Subscript ||
         sequence.toSequence().size() == partsOf(annotation).size();
}

std::optional<IValue> convertToClass(const Class& type, const IValue& value, const Code& code) {
  if (type.kind == Class::Kind::Enum) {
    if (value.isString()) return enumMember(type, value, true);
    return enumMember(type, value.isTuple() ? attributeOf(value, "value") : value, false);
  }
  const bool isInOrder = value.isSequence() && value.toSequence().size() == type.fieldOrder.size();
  if ((!isInOrder && !value.isDict()) || type.kind == Class::Kind::Module) return std::nullopt;
  TupleElements elements;
  for (const std::string& name : type.fieldOrder) {
    const IValue* const given = isInOrder ? &value.toSequence()[elements.size()] : value.toDict()->find(name);
    const std::optional<IValue> element =
        convertTo(lookUp(type.fields, name)->annotation, given ? *given : IValue(), code);
    if (!element) return std::nullopt;
    elements.push_back(*element);
  }
  if (type.tupleType) return Tuple::createNamed(std::move(elements), type.tupleType);
  Ref<Instance> instance = makeRef<Instance>(type);
  for (std::size_t i = 0; i < elements.size(); ++i) instance->attributes->set(type.fieldOrder[i], elements[i]);
  return instance;
}

std::optional<IValue> convertToDict(const Expr& annotation, const Dict& given, const Code& code) {
  Ref<Dict> dict = Dict::create();
  for (const auto& entry : given.entries()) {
    const std::optional<IValue> key = convertTo(partAt(annotation, 0), entry.first, code);
    const std::optional<IValue> value = convertTo(partAt(annotation, 1), entry.second, code);
    if (!key || !value) return std::nullopt;
    dict->set(*key, *value);
  }
  return dict;
}

}  // namespace

std::string_view headOf(const Expr& annotation) {
  return (annotation.kind == Expr::Kind::Subscript ? annotation.operands[0] : annotation).name;
}

std::span<const Expr> partsOf(const Expr& annotation) {
  if (annotation.kind != Expr::Kind::Subscript) return {};
  const std::span<const Expr> parts = std::span(annotation.operands).subspan(1);
  // The empty tuple is `Tuple[()]`.
  return parts.size() == 1 && parts[0].kind == Expr::Kind::Tuple ? parts[0].operands : parts;
}

std::optional<Tag> tagOf(const Expr& annotation) {
  using enum Tag;
  static constexpr std::pair<std::string_view, Tag> kTags[] = {
      {"Tensor", Tensor}, {"int", Int},   {"float", Double},  {"bool", Bool},      {"str", String},
      {"Device", String}, {"List", List}, {"list", List},     {"Tuple", Tuple},    {"tuple", Tuple},
      {"Dict", Dict},     {"dict", Dict}, {"NoneType", None}, {"complex", Complex}};
  const auto* const found = std::ranges::find(kTags, headOf(annotation), &std::pair<std::string_view, Tag>::first);
  return found == std::end(kTags) ? std::nullopt : std::optional(found->second);
}

std::string describe(const Expr& annotation) {
  std::string text(headOf(annotation).empty() ? "None" : headOf(annotation));
  if (annotation.kind != Expr::Kind::Subscript) return text;
  text += '[';
  for (const Expr& part : partsOf(annotation)) text += (text.back() == '[' ? "" : ", ") + describe(part);
  return text + ']';
}

bool isInstance(const IValue& value, const Expr& annotation) {
  const auto fitsOneOf = [&](std::span<const Expr> types) {
    return std::ranges::any_of(types, [&](const Expr& type) { return isInstance(value, type); });
  };
  const std::string_view head = headOf(annotation);
  if (annotation.kind == Expr::Kind::Tuple) return fitsOneOf(annotation.operands);
  if (isChoice(annotation)) return (head == "Optional" && value.isNone()) || fitsOneOf(partsOf(annotation));
  if (annotation.kind == Expr::Kind::Global) {
    const Ref<TupleType> names = value.isTuple() ? value.toTuple()->type() : Ref<TupleType>();
    return head == (names ? names->name() : value.typeName());
  }
  if (head == "number") return value.isNumber();
  if (head.empty() || head == "Any") return true;
  if (tagOf(annotation) != value.tag()) return false;
  if (value.isDict()) {
    return std::ranges::all_of(value.toDict()->entries(), [&](const Dict::Entry& entry) {
      return isInstance(entry.first, partAt(annotation, 0)) && isInstance(entry.second, partAt(annotation, 1));
    });
  }
  if (!value.isSequence()) return true;
  for (std::size_t i = 0; i < value.toSequence().size(); ++i) {
    if (!isInstance(value.toSequence()[i], partAt(annotation, i))) return false;
  }
  return hasRightLength(value, annotation);
}

std::optional<IValue> convertTo(const Expr& annotation, const IValue& value, const Code& code) {
  const NestingGuard guard("a value is");
  if (const Class* const type = lookUp(code.classes, headOf(annotation))) return convertToClass(*type, value, code);
  const std::optional<Tag> tag = tagOf(annotation);
  if (isChoice(annotation)) {
    if (isInstance(value, annotation)) return value;
    for (const Expr& part : partsOf(annotation)) {
      if (std::optional<IValue> converted = convertTo(part, value, code)) return converted;
    }
  }
  if (tag == Tag::Double && value.isInt()) return value.toDouble();
  if (tag == Tag::Int && value.isDtype()) return static_cast<Int>(value.toDtype());
  if (tag == Tag::Dict && value.isDict()) return convertToDict(annotation, *value.toDict(), code);
  if ((tag == Tag::List || tag == Tag::Tuple) && value.isSequence() && hasRightLength(value, annotation)) {
    std::vector<IValue> elements;
    for (const IValue& given : value.toSequence()) {
      const std::optional<IValue> element = convertTo(partAt(annotation, elements.size()), given, code);
      if (!element) return std::nullopt;
      elements.push_back(*element);
    }
    return tag == Tag::List ? IValue(std::move(elements)) : Tuple::create(std::move(elements));
  }
  return isInstance(value, annotation) ? std::optional(value) : std::nullopt;
}

}  // namespace tw::script
