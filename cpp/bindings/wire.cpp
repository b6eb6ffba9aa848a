#include "bindings/wire.h"

#include <cstring>

#include "bindings/handles.h"
#include "core/limits.h"

namespace tw::bindings {
namespace {

struct Header {
  std::uint32_t tag;
  std::int32_t word;
};

constexpr std::size_t padded(std::size_t size) { return (size + 7) & ~std::size_t{7}; }

class Reader {
 public:
  IValue read() {
    const auto [tag, word] = take<Header>();
    switch (static_cast<WireTag>(tag)) {
      case WireTag::None: return {};
      case WireTag::Bool: return word != 0;
      case WireTag::Int32: return word;
      case WireTag::Int64: return take<Int>();
      case WireTag::Double: return take<double>();
      case WireTag::Complex: return Scalar(take<Complex>());
      case WireTag::Dtype: return readDtype(word);
      case WireTag::Handle: return handles.at(word);
      case WireTag::String: return text(word);
      case WireTag::Bytes: return IValue::bytes(text(word));
      case WireTag::List: return elements(word);
      case WireTag::Tuple: return tuple(word);
      case WireTag::Dict: return dict(word);
    }
    fail("{} is not a tag of the wire format", tag);
  }

 private:
  template <typename T>
  T take() {
    T value;
    std::memcpy(&value, std::exchange(at_, at_ + sizeof value), sizeof value);
    return value;
  }

  static ScalarType readDtype(int number) {
    const auto type = static_cast<ScalarType>(number);
    TW_CHECK_AS(Type, type < ScalarType::Undefined && itemSizeOf(type) > 0, "the dtype is undefined");
    return type;
  }

  std::string text(std::size_t size) {
    return {reinterpret_cast<const char*>(std::exchange(at_, at_ + padded(size))), size};
  }

  std::vector<IValue> elements(std::size_t count) {
    std::vector<IValue> values(count);
    for (IValue& value : values) value = read();
    return values;
  }

  IValue tuple(std::size_t count) {
    const IValue names = read();
    std::vector<std::string> fields;
    for (const IValue& name : names.isNone() ? std::span<const IValue>() : names.toSequence())
      fields.push_back(name.toString());
    return Tuple::createNamed(std::span<const IValue>(elements(count)),
                              names.isNone() ? Ref<TupleType>() : TupleType::createNamed("", fields));
  }

  IValue dict(std::size_t count) {
    const Ref<Dict> entries = Dict::create();
    for (std::size_t i = 0; i < count; ++i) {
      const IValue key = read();
      entries->set(key, read());
    }
    return entries;
  }

  const std::byte* at_ = wire.data;
};

class Writer {
 public:
  void write(const IValue& value) {
    using Tag = IValue::Tag;
    switch (value.tag()) {
      case Tag::None: return header(WireTag::None);
      case Tag::Bool: return header(WireTag::Bool, value.toBool());
      case Tag::Int:
        return std::in_range<std::int32_t>(value.toInt()) ? header(WireTag::Int32, value.toInt())
                                                          : payload(WireTag::Int64, value.toInt());
      case Tag::Double: return payload(WireTag::Double, value.toDouble());
      case Tag::Complex: return payload(WireTag::Complex, value.toScalar().to<Complex>());
      case Tag::Dtype: return header(WireTag::Dtype, value.toDtype());
      case Tag::Tensor: return header(WireTag::Handle, made_.emplace_back() = addHandle(value));
      case Tag::String: return text(WireTag::String, value.toString());
      case Tag::Bytes: return text(WireTag::Bytes, value.toBytes());
      case Tag::Object: fail<ErrorKind::NotSupported>("a {} cannot be turned into a JS value", value.typeName());
      default: return container(value);
    }
  }

  void header(WireTag tag, auto word) {
    const Header fields{static_cast<std::uint32_t>(tag), static_cast<std::int32_t>(word)};
    append(&fields, sizeof fields);
  }
  void header(WireTag tag) { header(tag, 0); }

  void text(WireTag tag, std::string_view bytes) {
    header(tag, bytes.size());
    append(bytes.data(), bytes.size());
  }

  void releaseHandles() const {
    for (const int handle : made_) handles.release(handle);
  }

 private:
  /// Room in the list first, so that a handle is never made and then lost.
  int addHandle(const IValue& tensor) {
    if (made_.size() == made_.capacity()) made_.reserve(2 * made_.size() + 4);
    return handles.add(tensor);
  }

  void container(const IValue& value) {
    const NestingGuard guard("a value is");
    if (value.isDict()) {
      header(WireTag::Dict, value.toDict()->size());
      for (const auto& [key, element] : value.toDict()->entries()) {
        write(key);
        write(element);
      }
      return;
    }
    header(value.isList() ? WireTag::List : WireTag::Tuple, value.toSequence().size());
    if (value.isTuple()) write(value.toTuple()->type() ? IValue(value.toTuple()->type()->fieldNames()) : IValue());
    for (const IValue& element : value.toSequence()) write(element);
  }

  void payload(WireTag tag, const auto& value) {
    header(tag);
    append(&value, sizeof value);
  }

  void append(const void* bytes, std::size_t size) {
    if (size > SIZE_MAX / 2 - size_ || !reserveWire(size_ + padded(size))) throw std::bad_alloc();
    std::memcpy(wire.data + std::exchange(size_, size_ + padded(size)), bytes, size);
  }

  std::size_t size_ = 0;
  std::vector<int> made_;
};

}  // namespace

bool reserveWire(std::size_t capacity) noexcept {
  if (capacity <= wire.capacity) return true;
  capacity = std::max(capacity, wire.capacity + wire.capacity / 2);
  void* const larger = std::realloc(wire.data, capacity);
  if (larger) wire = {static_cast<std::byte*>(larger), capacity};
  return larger != nullptr;
}

void readWire(std::size_t count, Arguments& values) {
  Reader reader;
  for (std::size_t i = 0; i < count; ++i) values.push_back(reader.read());
}

void writeWire(const IValue& value) {
  Writer writer;
  try {
    writer.write(value);
  } catch (...) {
    writer.releaseHandles();
    throw;
  }
}

void writeWireError(ErrorKind kind, std::string_view message) noexcept {  // NOLINT(bugprone-exception-escape)
  Writer writer;
  writer.header(WireTag::List, 2);
  writer.header(WireTag::Int32, kind);
  writer.text(WireTag::String, message.substr(0, wire.capacity - 4 * sizeof(Header)));
}

}  // namespace tw::bindings
