#include "core/ivalue.h"

#include <array>

#include "core/dict.h"
#include "core/limits.h"
#include "core/tuple.h"

namespace tw {
namespace {

constexpr std::array<std::string_view, 4> kMemoryFormatNames{"contiguous_format", "preserve_format", "channels_last",
                                                             "channels_last_3d"};

std::string_view nameOf(IValue::Tag tag) {
  constexpr std::string_view kNames[] = {"None", "bool",  "int",  "float", "dtype", "Tensor", "complex",
                                         "str",  "bytes", "list", "tuple", "dict",  "object"};
  return kNames[static_cast<int>(tag)];
}

}  // namespace

IValue::IValue(const Scalar& value) {
  switch (value.category()) {
    case Category::Bool: *this = value.to<bool>(); break;
    case Category::Integer: *this = value.to<Int>(); break;
    case Category::Floating: *this = value.toDouble(); break;
    case Category::Complex: *this = IValue(Tag::Complex, new Shared(value.to<Complex>())); break;
  }
}

IValue::IValue(std::string value) : IValue(Tag::String, new Shared(std::move(value))) {}

IValue::IValue(MemoryFormat value) : IValue(kMemoryFormatNames[static_cast<std::size_t>(value)]) {}

IValue::IValue(std::vector<IValue> list) : IValue(Tag::List, new Shared(std::move(list))) {}

IValue::IValue(const Ref<Tuple>& tuple) : IValue(Tag::Tuple, tuple.get()) {}

IValue::IValue(const Ref<Dict>& dict) : IValue(Tag::Dict, dict.get()) {}

IValue IValue::bytes(std::string value) { return {Tag::Bytes, new Shared(std::move(value))}; }

Scalar IValue::toScalar() const {
  if (isBool()) return toBool();
  if (isInt()) return toInt();
  if (tag_ == Tag::Complex) return shared<Complex>(Tag::Complex);
  return toDouble();
}

MemoryFormat IValue::toMemoryFormat() const {
  const auto found = std::ranges::find(kMemoryFormatNames, toString());
  TW_CHECK_AS(Type, found != kMemoryFormatNames.end(), "'{}' is not a memory format", toString());
  return static_cast<MemoryFormat>(found - kMemoryFormatNames.begin());
}

Ref<Tuple> IValue::toTuple() const { return Ref(static_cast<Tuple*>(expect(Tag::Tuple).shared_)); }

Ref<Dict> IValue::toDict() const { return Ref(static_cast<Dict*>(expect(Tag::Dict).shared_)); }

std::span<const IValue> IValue::toSequence() const {
  if (isTuple()) return static_cast<Tuple*>(shared_)->elements();
  return toList();
}

Shape IValue::toShape() const {
  Shape shape;
  for (const IValue& element : toSequence()) shape.push_back(element.toInt());
  return shape;
}

std::string_view IValue::typeName() const { return tag_ == Tag::Object ? toObject().className() : nameOf(tag_); }

bool IValue::operator==(const IValue& other) const {
  if (tag_ != other.tag_) return false;
  if (tag_ == Tag::Double) return toDouble() == other.toDouble();
  if (tag_ < Tag::Tensor) return isNone() || integer_ == other.integer_;
  if (identity() == other.identity()) return true;
  const NestingGuard guard("a value is");
  switch (tag_) {
    case Tag::Complex: return shared<Complex>(tag_) == other.shared<Complex>(tag_);
    case Tag::String:
    case Tag::Bytes: return shared<std::string>(tag_) == other.shared<std::string>(tag_);
    case Tag::List:
    case Tag::Tuple: return std::ranges::equal(toSequence(), other.toSequence());
    case Tag::Dict: return *toDict() == *other.toDict();
    default: return false;
  }
}

std::uint64_t IValue::hash() const {
  TW_CHECK_AS(Type, !isList() && !isDict(), "a {} cannot be hashed", typeName());
  switch (tag_) {
    case Tag::None: return 0;
    case Tag::Double:
    case Tag::Complex: return std::bit_cast<std::uint64_t>(toScalar().toDouble() + 0.0);  // -0 hashes like 0.
    case Tag::String:
    case Tag::Bytes: return std::hash<std::string>()(shared<std::string>(tag_));
    case Tag::Tuple: return toTuple()->hash();
    case Tag::Tensor:
    case Tag::Object: return reinterpret_cast<std::uintptr_t>(identity());
    default: return static_cast<std::uint64_t>(integer_);
  }
}

void IValue::failAsWrongKind(Tag expected) const {
  fail<ErrorKind::Type>("expected {}, but got {}", nameOf(expected), *this);
}

void IValue::releaseReference() noexcept {
  if (std::exchange(tag_, Tag::None) == Tag::Tensor) {
    std::destroy_at(&tensor_);
  } else {
    shared_->release();
  }
  integer_ = 0;
}

std::string describe(const IValue& value) {
  using enum IValue::Tag;
  switch (value.tag()) {
    case Bool: return format("{}", value.toBool());
    case Int: return format("{}", value.toInt());
    case Double: return format("{}", value.toDouble());
    case Dtype: return format("{}", value.toDtype());
    case Tensor: return describe(value.toTensor());
    case String: return format("'{:.60}'", value.toString());
    case List:
    case Tuple: {
      constexpr std::size_t kMostListed = 8;
      const auto elements = value.toSequence();
      const bool isShort = elements.size() <= kMostListed && std::ranges::none_of(elements, &IValue::isSequence);
      if (!isShort) return format("a {} of {}", value.typeName(), elements.size());
      std::string text;
      for (const IValue& element : elements) text += (text.empty() ? "" : ", ") + describe(element);
      return "[" + text + "]";
    }
    default: return std::string(value.typeName());
  }
}

}  // namespace tw
