#include "formats/pickle.h"

#include <cstring>
#include <unordered_set>

#include "core/limits.h"
#include "core/tuple.h"

namespace tw {
namespace {

/// A class or a function that the pickle names.
struct Global final : Object {
  explicit Global(std::string name) : name(std::move(name)) {}

  std::string_view className() const override { return name; }

  std::string name;
};

ScalarType dtypeOfStorageClass(std::string_view name) {
  if (name == "torch.storage.UntypedStorage") return ScalarType::Byte;
#define TW_MATCH(enumerator, ...) \
  if (name == "torch." #enumerator "Storage") return ScalarType::enumerator;
  TW_FOR_EACH_SCALAR_TYPE(TW_MATCH)
#undef TW_MATCH
  fail<ErrorKind::NotSupported>("the storage class {} is not supported", name);
}

class Unpickler {
 public:
  explicit Unpickler(const Archive& archive) : archive_(archive), rest_(archive.text("data.pkl")) {}

  IValue run() {
    for (char opcode = read<char>(); opcode != '.'; opcode = read<char>()) step(opcode);
    return pop();
  }

 private:
  void step(char opcode) {
    switch (opcode) {
      case '\x80': return void(read<std::uint8_t>());  // PROTO
      case '(': return marks_.push_back(stack_.size());
      case 'N': return push({});
      case '\x88': return push(true);
      case '\x89': return push(false);
      case 'K': return push(read<std::uint8_t>());
      case 'M': return push(read<std::uint16_t>());
      case 'J': return push(read<std::int32_t>());
      case '\x8a': return push(readLong());
      case 'G': return push(std::bit_cast<double>(__builtin_bswap64(read<std::uint64_t>())));
      case 'X': return push(take(read<std::uint32_t>()));
      case ')': return push(Tuple::create(TupleElements()));
      case 't': return push(Tuple::create(popToMark()));
      case '\x85':
      case '\x86':
      case '\x87': return push(Tuple::create(popLast(opcode - '\x84')));
      case ']': return push(std::vector<IValue>());
      case '}': return push(Dict::create());
      case 'a': return append(popLast(1));
      case 'e': return append(popToMark());
      case 's': return setItems(popLast(2));
      case 'u': return setItems(popToMark());
      case 'q': return void(memo_[read<std::uint8_t>()] = top());
      case 'r': return void(memo_[read<std::uint32_t>()] = top());
      case 'h': return recall(read<std::uint8_t>());
      case 'j': return recall(read<std::uint32_t>());
      case 'c': return readGlobal();
      case 'Q': return push(readStorage(pop()));
      case 'R':
      case '\x81': return push(construct(popLast(2), opcode == '\x81'));
      default:
        fail<ErrorKind::NotSupported>("pickle opcode {:#04x} is not supported", static_cast<std::uint8_t>(opcode));
    }
  }

  std::string_view take(std::size_t count) {
    TW_CHECK_AS(Format, count <= rest_.size(), "the pickle ends too early");
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  template <typename T>
  T read() {
    T value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);  // NOLINT(bugprone-suspicious-stringview-data-usage)
    return value;
  }

  Int readLong() {
    const std::string_view bytes = take(read<std::uint8_t>());
    TW_CHECK_AS(NotSupported, bytes.size() <= sizeof(Int), "an integer of more than 64 bits is not supported");
    Int value = !bytes.empty() && static_cast<std::int8_t>(bytes.back()) < 0 ? -1 : 0;
    std::ranges::copy(bytes, reinterpret_cast<char*>(&value));
    return value;
  }

  void readGlobal() {
    const auto line = [&] { return std::string(take(rest_.find('\n'))) + (take(1), ""); };
    const std::string module = line();
    const std::string name = line();
    const std::optional<ScalarType> dtype = module == "torch" ? findDtype(name) : std::nullopt;
    push(dtype ? IValue(*dtype) : IValue(makeRef<Global>(module + "." + name)));
  }

  void push(IValue value) { stack_.push_back(std::move(value)); }

  IValue& top() {
    TW_CHECK_AS(Format, !stack_.empty(), "the pickle takes more values than it made");
    return stack_.back();
  }

  IValue pop() { return popLast(1)[0]; }

  std::vector<IValue> popLast(std::size_t count) {
    TW_CHECK_AS(Format, count <= stack_.size(), "the pickle takes more values than it made");
    std::vector<IValue> values(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
    stack_.resize(stack_.size() - count);
    for (const IValue& value : values) {
      if (value.isList() || value.isDict()) complete_.insert(value.identity());
    }
    retained_.insert(retained_.end(), values.begin(), values.end());
    return values;
  }

  std::vector<IValue> popToMark() {
    TW_CHECK_AS(Format, !marks_.empty(), "the pickle lacks a mark");
    const std::size_t mark = marks_.back();
    marks_.pop_back();
    return popLast(stack_.size() - mark);
  }

  /// Only a container that nothing holds yet may grow, which rules out cycles.
  const IValue& growing() {
    TW_CHECK_AS(NotSupported, !complete_.contains(top().identity()), "a value that contains itself is not supported");
    return top();
  }

  void append(const std::vector<IValue>& values) { std::ranges::copy(values, std::back_inserter(growing().toList())); }

  void setItems(const std::vector<IValue>& values) {
    for (std::size_t i = 0; i + 1 < values.size(); i += 2) growing().toDict()->set(values[i], values[i + 1]);
  }

  void recall(std::uint32_t key) {
    TW_CHECK_AS(Format, memo_.contains(key), "the pickle refers to a value that it never made");
    push(memo_[key]);
  }

  /// ("storage", class, key, device, size) gives an empty tensor on that storage, which carries its dtype.
  IValue readStorage(const IValue& id) const {
    const std::span<const IValue> fields = id.toSequence();
    TW_CHECK_AS(Format, fields.size() == 5, "a storage has {} fields", fields.size());
    return Tensor(archive_.storage("data/" + fields[2].toString()), TensorGeometry({0}),
                  dtypeOfStorageClass(fields[1].typeName()));
  }

  static IValue construct(const std::vector<IValue>& call, bool isNewObject) {
    const std::string_view name = call[0].typeName();
    const std::span<const IValue> arguments = call[1].toSequence();
    const auto is = [&](std::string_view known, std::size_t least) {
      return name == known && arguments.size() >= least;
    };
    if (is("torch._utils._rebuild_tensor_v2", 4) || is("torch._utils._rebuild_tensor_v3", 7)) {
      const Tensor& storage = arguments[0].toTensor();
      return storage.view({arguments[2].toShape(), arguments[3].toShape(), arguments[1].toInt()},
                          name.ends_with("v3") ? arguments[6].toDtype() : storage.dtype());
    }
    if (is("torch._utils._rebuild_parameter", 1) || is("torch.Size", 1)) return arguments[0];
    if (name == "collections.OrderedDict" && arguments.empty()) return Dict::create();
    TW_CHECK_AS(NotSupported, isNewObject && !arguments.empty(), "an object of the class {} is not supported", name);
    return call[1];  // A named tuple.
  }

  const Archive& archive_;
  std::string_view rest_;
  std::vector<IValue> stack_;
  std::vector<std::size_t> marks_;
  std::unordered_map<std::uint32_t, IValue> memo_;
  std::unordered_set<const RefCounted*> complete_;
  std::vector<IValue> retained_;  ///< Keeps the addresses in `complete_` from being reused.
};

}  // namespace

IValue readSavedValue(const Archive& archive) {
  archive.checkByteOrder();
  return Unpickler(archive).run();
}

}  // namespace tw
