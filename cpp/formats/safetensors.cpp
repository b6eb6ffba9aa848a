#include "formats/safetensors.h"

#include <map>

#include "core/limits.h"
#include "formats/json.h"
#include "formats/limits.h"

namespace tw {
namespace {

constexpr std::pair<std::string_view, ScalarType> kDtypes[] = {
    {"BOOL", ScalarType::Bool},
    {"U8", ScalarType::Byte},
    {"I8", ScalarType::Char},
    {"U16", ScalarType::UInt16},
    {"I16", ScalarType::Short},
    {"U32", ScalarType::UInt32},
    {"I32", ScalarType::Int},
    {"U64", ScalarType::UInt64},
    {"I64", ScalarType::Long},
    {"F16", ScalarType::Half},
    {"BF16", ScalarType::BFloat16},
    {"F32", ScalarType::Float},
    {"F64", ScalarType::Double},
    {"C64", ScalarType::ComplexFloat},
    {"F8_E5M2", ScalarType::Float8_e5m2},
    {"F8_E4M3", ScalarType::Float8_e4m3fn},
    {"F8_E5M2FNUZ", ScalarType::Float8_e5m2fnuz},
    {"F8_E4M3FNUZ", ScalarType::Float8_e4m3fnuz},
    {"F8_E8M0", ScalarType::Float8_e8m0fnu},
};

/// The dtype of a tensor. Numbers of 4 bits come as the bytes that hold them in pairs, which halves the last size.
ScalarType readDtype(std::string_view name, Shape& sizes) {
  if (name == "F4") {
    TW_CHECK(!sizes.empty() && sizes.back() % 2 == 0, "the shape {} does not hold pairs of 4-bit numbers", sizes);
    sizes.back() /= 2;
    return ScalarType::Byte;
  }
  for (const auto& [known, dtype] : kDtypes) {
    if (name == known) return dtype;
  }
  fail<ErrorKind::NotSupported>("the safetensors dtype '{:.30}' is not supported", name);
}

/// Tensors by the start and the end of their data.
using Placements = std::multimap<std::pair<Int, Int>, IValue>;

void place(std::string_view name, const Json& json, Placements& placements) {
  Shape sizes;
  for (const Json& size : listOf(json.at("shape"))) sizes.push_back(integerOf(size));
  const ScalarType dtype = readDtype(textOf(json.at("dtype")), sizes);
  const Int byteCount = checkedMultiply(TensorGeometry(sizes).numel(), itemSizeOf(dtype));
  const Int start = integerOf(json.at("data_offsets").at(0));
  const Int end = integerOf(json.at("data_offsets").at(1));
  TW_CHECK(checkedAdd(start, byteCount) == end, "'{:.200}' is {}{} and needs {} bytes, but has bytes {} to {}", name,
           dtype, sizes, byteCount, start, end);
  placements.emplace(std::pair(start, end), std::vector<IValue>{name, dtype, IntList(sizes), start, byteCount});
}

Ref<Dict> readHeader(const Json& header, Int dataSize, Int mostTensors) {
  const std::map<std::string_view, const Json*> members = membersOf(header);
  TW_CHECK_AS(Format, std::cmp_less_equal(members.size() - members.count("__metadata__"), mostTensors),
              "the file has more than the limit of {} tensors", mostTensors);
  const Ref<Dict> metadata = Dict::create();
  Placements placements;
  for (const auto& [name, json] : members) {
    if (name != "__metadata__") {
      place(name, *json, placements);
    } else if (!json->is(Json::Kind::Null)) {
      for (const auto& [key, value] : membersOf(*json)) metadata->set(key, textOf(*value));
    }
  }
  // The format allows no gaps and no overlaps, so a file can neither hide data nor load as more than its size.
  std::vector<IValue> tensors;
  Int covered = 0;
  for (const auto& [range, tensor] : placements) {
    TW_CHECK(range.first == covered, "{} starts at byte {}, but the data before it ends at {}", tensor.toList()[0],
             range.first, covered);
    covered = range.second;
    tensors.push_back(tensor);
  }
  TW_CHECK_AS(Format, covered <= dataSize, "the file is cut short by {} bytes: download or copy it again",
              covered - dataSize);
  TW_CHECK(covered == dataSize, "{} bytes at its end belong to no tensor", dataSize - covered);
  return Dict::create({{"metadata", metadata}, {"tensors", std::move(tensors)}});
}

}  // namespace

Ref<Dict> readSafetensorsHeader(std::string_view header, Int dataSize, Int mostTensors) {
  constexpr std::string_view kDamaged = "the safetensors file is damaged";
  try {
    return blamingTheFile(kDamaged, [&] { return readHeader(JsonDocument(header).root(), dataSize, mostTensors); });
  } catch (const JsonError& error) {
    fail<ErrorKind::Format>("{}: {:.300}", kDamaged, error.what());
  }
}

IValue safetensorsDtypeName(ScalarType dtype) {
  for (const auto& [name, known] : kDtypes) {
    if (dtype == known) return name;
  }
  return {};
}

}  // namespace tw
