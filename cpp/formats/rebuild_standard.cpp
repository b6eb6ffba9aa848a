#include "core/tuple.h"
#include "formats/limits.h"
#include "formats/rebuilders.h"

namespace tw {
namespace {

/// Protocol 2 has no bytes, so they are written as text with one letter for each.
IValue bytesFrom(const IValue& value) {
  if (!value.isString()) return IValue::bytes(value.toBytes());
  const std::string& text = value.toString();
  std::string bytes;
  bytes.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto lead = static_cast<std::uint8_t>(text[i]);
    TW_CHECK(lead < 0x80 || (lead & 0xFE) == 0xC2, "bytes are written as text that is not Latin-1");
    bytes += static_cast<char>(lead < 0x80 ? lead : lead << 6 | (text[++i] & 0x3F));
  }
  return IValue::bytes(std::move(bytes));
}

/// The class or the function, unless the value is something else.
const PythonObject* asGlobal(const IValue& value) {
  const PythonObject* const object = value.as<PythonObject>();
  return object && object->arguments.isNone() ? object : nullptr;
}

}  // namespace

std::optional<IValue> rebuildStandardValue(const PickledCall& call) {
  const std::span<const IValue> arguments = call.arguments;
  const auto elements = [&] { return arguments.empty() ? std::span<const IValue>() : arguments[0].toSequence(); };
  if (call.is("builtins.set", 0) || call.is("builtins.frozenset", 0)) return PythonObject::set(elements());
  if (call.is("collections.deque", 0)) return std::vector(elements().begin(), elements().end());
  if (call.is("collections.defaultdict", 0)) return Dict::create();
  if (call.is("builtins.complex", 2)) return Scalar(Complex(arguments[0].toDouble(), arguments[1].toDouble()));
  if (call.is("builtins.bytes", 0) || call.is("builtins.bytearray", 0))
    return bytesFrom(arguments.empty() ? "" : arguments[0]);
  if (call.is("_codecs.encode", 2) && arguments[1] == "latin1") return bytesFrom(arguments[0]);

  const PythonObject* const type = arguments.empty() ? nullptr : asGlobal(arguments[0]);
  // A class inside a class, before protocol 4.
  if (type && call.is("builtins.getattr", 2)) {
    checkPickledName(type->className().size() + arguments[1].toString().size());
    return makeRef<PythonObject>(format("{}.{}", type->className(), arguments[1].toString()));
  }
  // An object from its class, its built-in base class, and the base's value.
  if (type && call.is("copyreg._reconstructor", 3))
    return makeRef<PythonObject>(type->name, Tuple::create(arguments.subspan(2, arguments[2].isNone() ? 0 : 1)));
  return std::nullopt;
}

}  // namespace tw
