#include "formats/pt2_json.h"

namespace tw::pt2 {
namespace {

/// A size's value, or the one that it had at export. A size that depends on data has none, and counts as 2.
Int hintOf(const Json& json) {
  const Variant size(json);
  if (size.tag == "as_int") return integerOf(size.value);
  const Json& hint = size.value.optional("hint");
  return hint.is(Json::Kind::Null) ? 2 : integerOf(Variant(hint).value);
}

Shape hintsOf(const Json& json) {
  Shape hints;
  for (const Json& size : listOf(json)) hints.push_back(hintOf(size));
  return hints;
}

const Json& onlyMember(const Json& json) {
  if (!json.is(Json::Kind::Object) || json.children.size() != 1) throw JsonError("expected an object with one key");
  return json.children[0];
}

IValue readScalarLiteral(std::string_view tag, const Json& value) {
  if (tag == "as_int") return integerOf(value);
  if (tag == "as_float") return realOf(value);
  if (tag == "as_bool") return boolOf(value);
  return textOf(value);
}

}  // namespace

Variant::Variant(const Json& json) : tag(onlyMember(json).key), value(onlyMember(json)) {}

ScalarType readDtype(const Json& json) {
  // The schema's numbers are those of ScalarType plus one, but for a few that were added in another order.
  const Int number = integerOf(json);
  constexpr std::pair<Int, ScalarType> kMoved[] = {
      {13, ScalarType::BFloat16},       {28, ScalarType::UInt16},          {29, ScalarType::Float8_e4m3fn},
      {30, ScalarType::Float8_e5m2},    {31, ScalarType::Float8_e4m3fnuz}, {32, ScalarType::Float8_e5m2fnuz},
      {33, ScalarType::Float8_e8m0fnu}, {34, ScalarType::UInt32},          {35, ScalarType::UInt64}};
  for (const auto& [moved, type] : kMoved) {
    if (number == moved) return type;
  }
  for (const ScalarType type : allScalarTypes()) {
    if (number <= 12 && number == static_cast<Int>(type) + 1) return type;
  }
  fail<ErrorKind::NotSupported>("dtype number {} of the export schema is not supported", number);
}

TensorGeometry readGeometry(const Json& json) {
  constexpr int kStrided = 7;
  TW_CHECK_AS(NotSupported, asInteger(json.at("layout")) == kStrided, "sparse tensors are not supported");
  return {hintsOf(json.at("sizes")), hintsOf(json.at("strides")), hintOf(json.at("storage_offset"))};
}

TensorType readTensorType(const Json& json) {
  const TensorGeometry geometry = readGeometry(json);
  TensorType type{readDtype(json.at("dtype")), Shape(geometry.sizes()), {}, geometry.isContiguous()};
  for (const Json& size : listOf(json.at("sizes"))) {
    const Variant variant(size);
    type.expressions.emplace_back(variant.tag == "as_expr" ? textOf(variant.value.at("expr_str")) : "");
  }
  return type;
}

std::optional<IValue> readLiteral(const Variant& argument) {
  const auto& [tag, value] = argument;
  if (tag == "as_none") return IValue();
  for (const std::string_view scalar : {"as_int", "as_float", "as_bool", "as_string"}) {
    if (tag == scalar) return readScalarLiteral(tag, value);
    if (!tag.starts_with(scalar) || tag.substr(scalar.size()) != "s") continue;
    std::vector<IValue> elements;
    for (const Json& element : listOf(value)) elements.push_back(readScalarLiteral(scalar, element));
    return elements;
  }
  if (tag == "as_complex") return Scalar(Complex(realOf(value.at("real")), realOf(value.at("imag"))));
  if (tag == "as_scalar_type") return readDtype(value);
  // A program that was exported on a GPU runs on the CPU.
  if (tag == "as_device") return textOf(value.at("type")) == "meta" ? "meta" : "cpu";
  if (tag == "as_layout") return asInteger(value) == 7 ? "strided" : "sparse";
  if (tag == "as_memory_format") {
    using enum MemoryFormat;
    constexpr MemoryFormat kFormats[] = {Preserve, Contiguous, ChannelsLast, ChannelsLast3d, Preserve};
    return kFormats[std::clamp<Int>(integerOf(value), 0, 4)];
  }
  return std::nullopt;
}

}  // namespace tw::pt2
