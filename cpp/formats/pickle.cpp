#include "formats/pickle.h"

#include <charconv>
#include <cstring>
#include <unordered_set>

#include "core/limits.h"
#include "core/tuple.h"
#include "formats/limits.h"
#include "formats/rebuilders.h"

namespace tw {
namespace {

/// Named as in Python's `pickletools`.
enum class Opcode : std::uint8_t {
  Mark = '(',
  EmptyTuple = ')',
  Stop = '.',
  Pop = '0',
  PopMark = '1',
  BinBytes = 'B',
  ShortBinBytes = 'C',
  BinFloat = 'G',
  Int = 'I',
  BinInt = 'J',
  BinInt1 = 'K',
  BinInt2 = 'M',
  None = 'N',
  BinPersId = 'Q',
  Reduce = 'R',
  BinString = 'T',
  ShortBinString = 'U',
  BinUnicode = 'X',
  EmptyList = ']',
  Append = 'a',
  Build = 'b',
  Global = 'c',
  Appends = 'e',
  BinGet = 'h',
  LongBinGet = 'j',
  Obj = 'o',
  BinPut = 'q',
  LongBinPut = 'r',
  SetItem = 's',
  Tuple = 't',
  SetItems = 'u',
  EmptyDict = '}',
  Proto = 0x80,
  NewObj = 0x81,
  Tuple1 = 0x85,
  Tuple2 = 0x86,
  Tuple3 = 0x87,
  NewTrue = 0x88,
  NewFalse = 0x89,
  Long1 = 0x8A,
  Long4 = 0x8B,
  ShortBinUnicode = 0x8C,
  BinUnicode8 = 0x8D,
  BinBytes8 = 0x8E,
  EmptySet = 0x8F,
  AddItems = 0x90,
  FrozenSet = 0x91,
  NewObjEx = 0x92,
  StackGlobal = 0x93,
  Memoize = 0x94,
  Frame = 0x95,
  ByteArray8 = 0x96,
};

bool isMutable(const IValue& value) { return value.isList() || value.isDict() || value.as<PythonObject>(); }

class Unpickler {
 public:
  Unpickler(std::string_view bytes, PersistentLoader loadPersistent)
      : loadPersistent_(loadPersistent), bytes_(bytes), workLeft_(kFreeWork + kWorkPerByte * std::ssize(bytes)) {}

  Ref<Pickle> run() {
    for (auto opcode = read<Opcode>(); opcode != Opcode::Stop; opcode = read<Opcode>()) step(opcode);
    pickle_->root = pop();
    pickle_->byteCount = at_;
    return pickle_;
  }

 private:
  static constexpr Int kFreeWork = 1 << 20;
  static constexpr Int kWorkPerByte = 8;

  void step(Opcode opcode) {
    switch (opcode) {
      case Opcode::Proto: return checkProtocol(read<std::uint8_t>());
      case Opcode::Frame: return void(read<std::uint64_t>());
      case Opcode::Mark: return mark();
      case Opcode::Pop: return void(pop());
      case Opcode::PopMark: return void(popToMark());

      case Opcode::None: return push({});
      case Opcode::NewTrue: return push(true);
      case Opcode::NewFalse: return push(false);
      case Opcode::BinInt1: return push(read<std::uint8_t>());
      case Opcode::BinInt2: return push(read<std::uint16_t>());
      case Opcode::BinInt: return push(read<std::int32_t>());
      case Opcode::Int: return push(readDecimal());
      case Opcode::Long1: return push(BigInteger::narrowest(readCounted<std::uint8_t>()));
      case Opcode::Long4: return push(BigInteger::narrowest(readCounted<std::uint32_t>()));
      case Opcode::BinFloat: return push(std::bit_cast<double>(std::byteswap(read<std::uint64_t>())));

      case Opcode::ShortBinString:
      case Opcode::ShortBinUnicode: return push(readCounted<std::uint8_t>());
      case Opcode::BinString:
      case Opcode::BinUnicode: return push(readCounted<std::uint32_t>());
      case Opcode::BinUnicode8: return push(readCounted<std::uint64_t>());
      case Opcode::ShortBinBytes: return pushBytes(readCounted<std::uint8_t>());
      case Opcode::BinBytes: return pushBytes(readCounted<std::uint32_t>());
      case Opcode::ByteArray8:
      case Opcode::BinBytes8: return pushBytes(readCounted<std::uint64_t>());

      case Opcode::EmptyTuple: return push(Tuple::create(popLast(0)));
      case Opcode::Tuple1: return push(Tuple::create(popLast(1)));
      case Opcode::Tuple2: return push(Tuple::create(popLast(2)));
      case Opcode::Tuple3: return push(Tuple::create(popLast(3)));
      case Opcode::Tuple: return push(Tuple::create(popToMark()));
      case Opcode::EmptyList: return push(std::vector<IValue>());
      case Opcode::EmptyDict: return push(Dict::create());
      case Opcode::EmptySet: return push(PythonObject::set({}));
      case Opcode::FrozenSet: return push(PythonObject::set(popToMark()));
      case Opcode::Append: return append(popLast(1));
      case Opcode::AddItems:
      case Opcode::Appends: return append(popToMark());
      case Opcode::SetItem: return setItems(popLast(2));
      case Opcode::SetItems: return setItems(popToMark());

      case Opcode::BinPut: return remember(read<std::uint8_t>());
      case Opcode::LongBinPut: return remember(read<std::uint32_t>());
      case Opcode::Memoize: return remember(memo_.size());
      case Opcode::BinGet: return recall(read<std::uint8_t>());
      case Opcode::LongBinGet: return recall(read<std::uint32_t>());

      case Opcode::Global: return push(global({readLine(), readLine()}));
      case Opcode::StackGlobal: return push(global(popLast(2)));
      case Opcode::BinPersId: return push(loadPersistent(pop()));
      case Opcode::Reduce:
      case Opcode::NewObj: return push(construct(popLast(2)));
      case Opcode::NewObjEx: return push(construct(popLast(3)));
      case Opcode::Obj: return push(constructOldStyle(popToMark()));
      case Opcode::Build: return setState(pop());
      default:
        fail<ErrorKind::Format>("the pickle is damaged, or not of protocol 2 to 5: byte {} is {:#04x}", at_ - 1,
                                static_cast<int>(opcode));
    }
  }

  static void checkProtocol(int protocol) {
    constexpr int kNewest = 5;
    TW_CHECK_AS(NotSupported, protocol <= kNewest,
                "the file has pickle protocol {}, and this version of torch-wasm reads up to {}: update torch-wasm",
                protocol, kNewest);
  }

  std::string_view take(std::uint64_t count) {
    if (count > bytes_.size() - at_) throw PickleEnded();
    return bytes_.substr(std::exchange(at_, at_ + count), count);
  }

  template <typename T>
  T read() {
    T value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);  // NOLINT(bugprone-suspicious-stringview-data-usage)
    return value;
  }

  template <typename Count>
  std::string_view readCounted() {
    return take(read<Count>());
  }

  std::string_view readLine() {
    const std::string_view line = take(bytes_.substr(at_).find('\n'));
    take(1);
    return line;
  }

  /// Python 2 writes an int of more than 32 bits so.
  Int readDecimal() {
    const std::string_view line = readLine();
    Int value = 0;
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), value);
    TW_CHECK(error == std::errc() && end == line.data() + line.size(), "'{:.30}' is not an integer", line);
    return value;
  }

  void push(IValue value) {
    TW_CHECK_AS(Format, ++valueCount_ <= kMaxPickledValues, "the pickle has more than the limit of {} values",
                kMaxPickledValues);
    stack_.push_back(std::move(value));
  }

  void pushBytes(std::string_view bytes) { push(IValue::bytes(std::string(bytes))); }

  void mark() {
    checkFileNesting(marks_.size());
    marks_.push_back(stack_.size());
  }

  void checkStackHas(std::size_t count) const {
    TW_CHECK(count <= stack_.size() - (marks_.empty() ? 0 : marks_.back()), "it takes more values than it made");
  }

  IValue& top() {
    checkStackHas(1);
    return stack_.back();
  }

  IValue pop() { return popLast(1)[0]; }

  std::vector<IValue> popLast(std::size_t count) {
    checkStackHas(count);
    std::vector<IValue> values(std::make_move_iterator(stack_.end() - static_cast<std::ptrdiff_t>(count)),
                               std::make_move_iterator(stack_.end()));
    stack_.resize(stack_.size() - count);
    return values;
  }

  std::vector<IValue> popToMark() {
    TW_CHECK(!marks_.empty(), "it lacks a mark");
    std::vector<IValue> values = popLast(stack_.size() - marks_.back());
    marks_.pop_back();
    return values;
  }

  void remember(std::uint32_t key) {
    memo_[key] = top();
    TW_CHECK(memo_.size() <= valueCount_, "it remembers more values than it made");
  }

  void recall(std::uint32_t key) {
    const auto found = memo_.find(key);
    TW_CHECK(found != memo_.end(), "it refers to a value that it never made");
    const PythonObject* const object = found->second.as<PythonObject>();
    push(object && !object->replacement.isNone() ? object->replacement : found->second);
    if (isMutable(top())) recalled_.insert(top().identity());
  }

  /// The container that is about to change. Only one that has been recalled can be inside what it is given.
  IValue& changing() {
    if (recalled_.erase(top().identity()) > 0) pickle_->circular.push_back(top());
    return top();
  }

  void append(const std::vector<IValue>& values) {
    auto* const object = changing().as<PythonObject>();
    if (object && object->items.isNone()) object->items = std::vector<IValue>();
    std::ranges::copy(values, std::back_inserter((object ? object->items : top()).toList()));
  }

  void setItems(const std::vector<IValue>& values) {
    TW_CHECK(values.size() % 2 == 0, "a key lacks its value");
    auto* const object = changing().as<PythonObject>();
    if (object && object->entries.isNone()) object->entries = Dict::create();
    setPairs(*(object ? object->entries : top()).toDict(), values);
  }

  void setPairs(Dict& dict, std::span<const IValue> values) {
    for (std::size_t i = 0; i < values.size(); i += 2) {
      chargeForKey(values[i]);
      dict.set(values[i], values[i + 1]);
    }
  }

  /// What was rebuilt as something else has no use for attributes, such as the `_metadata` of a state dict.
  void setState(IValue state) {
    auto* const object = changing().as<PythonObject>();
    if (!object) return;
    chargeForElements(state);
    object->state = std::move(state);
    if (std::optional<IValue> array = rebuildNumpyArray(*object)) {
      object->state = {};
      object->replacement = *array;
      top() = std::move(*array);
    }
  }

  /// Protocols 2 and 3 name modules as Python 2 did.
  static IValue global(const std::vector<IValue>& parts) {
    std::string_view module = parts[0].toString();
    const std::string& name = parts[1].toString();
    checkPickledName(module.size() + name.size());
    if (module == "__builtin__") module = "builtins";
    if (module == "copy_reg") module = "copyreg";
    if (const std::optional<ScalarType> dtype = module == "torch" ? findDtype(name) : std::nullopt) return *dtype;
    return makeRef<PythonObject>(format("{}.{}", module, name));
  }

  IValue loadPersistent(const IValue& id) {
    chargeForElements(id);
    return loadPersistent_(id);
  }

  /// From a class or a function, a tuple of arguments, and perhaps a dict of keyword arguments.
  IValue construct(const std::vector<IValue>& parts) {
    const PythonObject* const callee = parts[0].as<PythonObject>();
    TW_CHECK(callee, "it calls {}", parts[0]);
    // TorchScript writes the value of an enumeration's member bare.
    if (!parts[1].isTuple() && callee->className().starts_with("__torch__."))
      return makeRef<PythonObject>(callee->name, Tuple::create(parts[1]));
    const Ref<Tuple> arguments = parts[1].toTuple();
    chargeForElements(parts[1]);
    const PickledCall call{callee->className(), arguments->elements()};
    for (const auto rebuild : {rebuildTorchValue, rebuildStandardValue, rebuildNumpyValue}) {
      if (std::optional<IValue> value = rebuild(call)) return std::move(*value);
    }
    if (call.is("collections.OrderedDict", 0) || call.is("collections.Counter", 0)) return copyDict(call.arguments);
    const Ref<PythonObject> object = makeRef<PythonObject>(callee->name, parts[1]);
    if (parts.size() > 2) object->keywords = parts[2].toDict();
    return object;
  }

  /// From nothing, a dict, or a list of pairs.
  Ref<Dict> copyDict(std::span<const IValue> arguments) {
    Ref<Dict> dict = Dict::create();
    if (arguments.empty()) return dict;
    if (arguments[0].isDict()) {
      for (const auto& [key, value] : arguments[0].toDict()->entries()) setPairs(*dict, std::array{key, value});
      return dict;
    }
    for (const IValue& pair : arguments[0].toSequence()) {
      TW_CHECK(pair.toSequence().size() == 2, "expected a key and its value, but got {}", pair);
      setPairs(*dict, pair.toSequence());
    }
    return dict;
  }

  IValue constructOldStyle(const std::vector<IValue>& values) {
    TW_CHECK(!values.empty(), "an object lacks its class");
    return construct({values[0], Tuple::create(std::span(values).subspan(1))});
  }

  // A few bytes can recall a large value, so the work that is done on values is held in proportion to the file.

  void charge(const IValue& value) {
    constexpr std::size_t kBytesPerUnit = 16;
    std::size_t size = 0;
    if (value.isSequence()) size = value.toSequence().size();
    if (value.isDict()) size = value.toDict()->size();
    if (value.isString()) size = value.toString().size() / kBytesPerUnit;
    if (value.tag() == IValue::Tag::Bytes) size = value.toBytes().size() / kBytesPerUnit;
    workLeft_ -= static_cast<Int>(size) + 1;
    TW_CHECK_AS(Format, workLeft_ >= 0, "the pickle repeats its values far beyond its own size");
  }

  void chargeForElements(const IValue& value) {
    if (!value.isTuple()) return;
    for (const IValue& element : value.toSequence()) charge(element);
  }

  void chargeForKey(const IValue& key) {
    TW_CHECK(!key.isList() && !key.isDict(), "a {} is a dict's key", key.typeName());
    charge(key);
    if (!key.isTuple()) return;
    const NestingGuard guard("a key is");
    for (const IValue& element : key.toSequence()) chargeForKey(element);
  }

  Ref<Pickle> pickle_ = makeRef<Pickle>();
  PersistentLoader loadPersistent_;
  std::string_view bytes_;
  std::size_t at_ = 0;
  std::size_t valueCount_ = 0;
  Int workLeft_;
  std::vector<IValue> stack_;
  std::vector<std::size_t> marks_;
  std::unordered_map<std::uint32_t, IValue> memo_;
  std::unordered_set<const RefCounted*> recalled_;
};

}  // namespace

IValue BigInteger::narrowest(std::string_view bytes) {
  TW_CHECK_AS(Format, bytes.size() <= kMaxIntegerBytes, "an integer has more than the limit of {} bytes",
              kMaxIntegerBytes);
  if (bytes.size() > sizeof(Int)) return makeRef<BigInteger>(bytes);
  Int value = !bytes.empty() && static_cast<std::int8_t>(bytes.back()) < 0 ? -1 : 0;
  std::ranges::copy(bytes, reinterpret_cast<char*>(&value));
  return value;
}

Pickle::~Pickle() {  // NOLINT(bugprone-exception-escape): each kind is checked before it is asked for.
  for (const IValue& container : circular) {
    if (container.isList()) container.toList().clear();
    if (container.isDict()) container.toDict()->clear();
    if (auto* const object = container.as<PythonObject>())
      object->state = object->items = object->entries = object->replacement = IValue();
  }
}

Ref<Pickle> readPickle(std::string_view bytes, PersistentLoader loadPersistent) {
  return blamingTheFile("the pickle is damaged", [&] { return Unpickler(bytes, loadPersistent).run(); });
}

}  // namespace tw
