#include <numeric>

#include "core/limits.h"
#include "formats/rebuilders.h"

namespace tw {
namespace {

/// NumPy 2 renamed `numpy.core`.
bool isNumpys(std::string_view name, std::string_view function) {
  return (name.starts_with("numpy.core.") || name.starts_with("numpy._core.")) && name.ends_with(function);
}

/// Python 2 has one type for bytes and text.
std::string_view rawBytes(const IValue& value) { return value.isString() ? value.toString() : value.toBytes(); }

/// A pickled `numpy.dtype`.
struct ElementType {
  explicit ElementType(const IValue& pickled) {
    const PythonObject* const object = pickled.as<PythonObject>();
    if (!object || object->className() != "numpy.dtype") return;
    const std::span<const IValue> arguments = object->arguments.toSequence();
    const std::span<const IValue> state = object->state.toSequence();
    TW_CHECK(!arguments.empty() && state.size() > 1, "a NumPy dtype is incomplete");
    code = arguments[0].toString();
    isBigEndian = state[1] == ">";
  }

  std::optional<ScalarType> dtype() const {
    using enum ScalarType;
    constexpr std::pair<std::string_view, ScalarType> kCodes[] = {
        {"b1", Bool},   {"i1", Char},          {"i2", Short},        {"i4", ScalarType::Int},
        {"i8", Long},   {"u1", Byte},          {"u2", UInt16},       {"u4", UInt32},
        {"u8", UInt64}, {"f4", Float},         {"c8", ComplexFloat}, {"f2", ScalarType::Half},
        {"f8", Double}, {"c16", ComplexDouble}};
    for (const auto& [known, type] : kCodes) {
      if (code == known) return type;
    }
    return std::nullopt;
  }

  bool isText() const { return code.starts_with('U') && !isBigEndian; }

  std::string_view code;
  bool isBigEndian = false;
};

/// UTF-8, from code points that are padded with zeros.
std::string textFromCodePoints(std::string_view bytes) {
  std::string text;
  for (; bytes.size() >= sizeof(char32_t); bytes.remove_prefix(sizeof(char32_t))) {
    char32_t point = 0;
    std::copy_n(bytes.begin(), sizeof point, reinterpret_cast<char*>(&point));
    const int following = (point >= 0x80 ? 1 : 0) + (point >= 0x800 ? 1 : 0) + (point >= 0x10000 ? 1 : 0);
    constexpr std::uint8_t kLeads[] = {0, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(kLeads[following] | point >> (6 * following));
    for (int i = following; i-- > 0;) text += static_cast<char>(0x80 | (point >> (6 * i) & 0x3F));
  }
  return text.erase(text.find_last_not_of('\0') + 1);
}

Tensor tensorFromBytes(std::string_view bytes, ScalarType dtype, bool isBigEndian, const Shape& sizes, bool isFortran) {
  Shape order(sizes.size());
  std::iota(order.begin(), order.end(), 0);  // NOLINT(modernize-use-ranges): libc++ 19 lacks it.
  if (isFortran) std::ranges::reverse(order);
  TW_CHECK(checkedMultiply(elementCount(sizes), itemSizeOf(dtype)) == std::ssize(bytes),
           "a NumPy array of {}{} has {} bytes", dtype, sizes, bytes.size());
  Tensor tensor(Storage::allocate(std::ssize(bytes)), {sizes, stridesInOrder(sizes, order)}, dtype);
  char* const data = reinterpret_cast<char*>(tensor.bytes());
  std::ranges::copy(bytes, data);
  const Int width = itemSizeOf(realTypeOf(dtype));
  for (Int at = 0; isBigEndian && at < std::ssize(bytes); at += width) std::reverse(data + at, data + at + width);
  return tensor;
}

/// A tensor if it holds numbers, or a list if it has one dimension of strings or objects.
std::optional<IValue> rebuildArray(const IValue& data, const ElementType& type, const Shape& sizes, bool isFortran) {
  if (const std::optional<ScalarType> dtype = type.dtype())
    return tensorFromBytes(rawBytes(data), *dtype, type.isBigEndian, sizes, isFortran);
  if (sizes.size() != 1) return std::nullopt;
  if (type.code.starts_with('O')) return std::vector(data.toList());
  if (!type.isText() || sizes[0] <= 0) return std::nullopt;
  const std::string_view bytes = rawBytes(data);
  const auto width = static_cast<std::size_t>(std::ssize(bytes) / sizes[0]);
  TW_CHECK(width >= sizeof(char32_t), "a NumPy array of {} strings has {} bytes", sizes[0], bytes.size());
  std::vector<IValue> strings;
  strings.reserve(static_cast<std::size_t>(sizes[0]));
  for (Int i = 0; i < sizes[0]; ++i) strings.emplace_back(textFromCodePoints(bytes.substr(i * width, width)));
  return strings;
}

std::optional<IValue> rebuildScalar(const ElementType& type, const IValue& data) {
  if (type.isText()) return textFromCodePoints(rawBytes(data));
  const std::optional<ScalarType> dtype = type.dtype();
  if (!dtype) return std::nullopt;
  const Tensor tensor = tensorFromBytes(rawBytes(data), *dtype, type.isBigEndian, {}, false);
  if (dtype != ScalarType::UInt64 || tensor.item().to<Int>() >= 0) return tensor.item();
  return BigInteger::narrowest(std::string(reinterpret_cast<const char*>(tensor.bytes()), sizeof(Int)) + '\0');
}

}  // namespace

std::optional<IValue> rebuildNumpyValue(const PickledCall& call) {
  const std::span<const IValue> arguments = call.arguments;
  if (isNumpys(call.name, ".multiarray.scalar") && arguments.size() == 2)
    return rebuildScalar(ElementType(arguments[0]), arguments[1]);
  if (!isNumpys(call.name, ".numeric._frombuffer") || arguments.size() < 4) return std::nullopt;

  // Protocol 5: bytes, dtype, shape, order, and for the order "K" a permutation.
  std::optional<IValue> array =
      rebuildArray(arguments[0], ElementType(arguments[1]), arguments[2].toShape(), arguments[3] == "F");
  if (!array || !array->isTensor() || arguments.size() < 5 || arguments[4].isNone()) return array;
  const Tensor& stored = array->toTensor();
  Shape sizes;
  Shape strides;
  for (const Int dim : arguments[4].toShape()) {
    sizes.push_back(stored.size(dim));
    strides.push_back(stored.stride(dim));
  }
  return stored.view(sizes, strides);
}

std::optional<IValue> rebuildNumpyArray(const PythonObject& object) {
  if (!isNumpys(object.className(), ".multiarray._reconstruct") || !object.state.isTuple()) return std::nullopt;
  // Version, shape, dtype, order and data. A masked array has more.
  const std::span<const IValue> state = object.state.toSequence();
  if (state.size() != 5) return std::nullopt;
  return rebuildArray(state[4], ElementType(state[2]), state[1].toShape(), state[3] == true);
}

}  // namespace tw
