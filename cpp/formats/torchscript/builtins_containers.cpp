#include "core/limits.h"
#include "formats/torchscript/builtins.h"
#include "formats/torchscript/instance.h"
#include "ops/support/python_scalar.h"

namespace tw::script {
namespace {

using enum Builtin::Effect;
using List = std::vector<IValue>;

List listOf(const IValue& sequence) { return {sequence.toSequence().begin(), sequence.toSequence().end()}; }

IValue ofSameKind(const IValue& model, List elements) {
  return model.isList() ? IValue(std::move(elements)) : Tuple::create(std::move(elements));
}

IValue slice(const Args& args) {
  const std::span<const IValue> elements = args[0].toSequence();
  List picked;
  for (const std::size_t position : slicePositions(args, elements.size())) picked.push_back(elements[position]);
  return ofSameKind(args[0], std::move(picked));
}

IValue extend(const IValue& list, const IValue& more) {
  checkedLength(std::ssize(list.toList()) + std::ssize(more.toSequence()));
  for (IValue& element : listOf(more)) list.toList().push_back(std::move(element));
  return list;
}

IValue repeat(const Args& args) {
  const bool isListFirst = args[0].isList();
  const List once = args[isListFirst ? 0 : 1].toList();
  List repeated(checkedLength(checkedMultiply(std::ssize(once), args[isListFirst ? 1 : 0].toInt())));
  for (std::size_t i = 0; i < repeated.size(); ++i) repeated[i] = once[i % once.size()];
  if (args.name == "mul") return repeated;
  args[0].toList() = std::move(repeated);
  return args[0];
}

/// The length, if it is missing.
std::size_t find(const IValue& sequence, const IValue& wanted) {
  std::size_t position = 0;
  while (position < sequence.toSequence().size() && !areEqual(sequence.toSequence()[position], wanted)) ++position;
  return position;
}

IValue indexOf(const Args& args) {
  const std::size_t position = find(args[0], args[1]);
  TW_CHECK(position < args[0].toSequence().size(), "ValueError: {} is not in the list", args[1]);
  return position;
}

IValue popAt(const IValue& list, Int index) {
  List& elements = list.toList();
  const auto at = elements.begin() + static_cast<std::ptrdiff_t>(checkedPosition(index, elements.size()));
  IValue element = std::move(*at);
  elements.erase(at);
  return element;
}

IValue insert(const Args& args) {
  List& elements = args[0].toList();
  const Int size = std::ssize(elements);
  const Int position = std::clamp<Int>(args[1].toInt() + (args[1].toInt() < 0 ? size : 0), 0, size);
  elements.insert(elements.begin() + static_cast<std::ptrdiff_t>(position), args[2]);
  return {};
}

/// A merge sort: unlike std::sort, it stays in bounds if the order is not one, as with NaN.
void sortInPlace(std::span<IValue> elements, bool isReversed) {
  if (elements.size() < 2) return;
  const std::size_t middle = elements.size() / 2;
  sortInPlace(elements.first(middle), isReversed);
  sortInPlace(elements.subspan(middle), isReversed);
  const List runs(elements.begin(), elements.end());
  std::size_t left = 0;
  std::size_t right = middle;
  for (IValue& element : elements) {
    const bool takesRight =
        left == middle ||
        (right < runs.size() && (isReversed ? isLess(runs[left], runs[right]) : isLess(runs[right], runs[left])));
    element = runs[takesRight ? right++ : left++];
  }
}

IValue extreme(const Args& args) {
  const std::span<const IValue> candidates = args.values.size() == 1 ? args[0].toSequence() : args.values;
  TW_CHECK(!candidates.empty(), "ValueError: {} of an empty list", args.name);
  const IValue* best = candidates.data();
  for (const IValue& next : candidates) {
    if (args.name == "min" ? isLess(next, *best) : isLess(*best, next)) best = &next;
  }
  return *best;
}

IValue sum(const Args& args) {
  Scalar total = 0;
  for (const IValue& element : args[0].toList()) total = applyPython("add", {total, element.toScalar()});
  return total;
}

const IValue& valueAt(const IValue& dict, const IValue& key) {
  const IValue* const value = dict.toDict()->find(key);
  TW_CHECK(value, "KeyError: {}", textOf(key));
  return *value;
}

IValue valueOr(const Args& args) {
  const IValue* const value = args[0].toDict()->find(args[1]);
  return value ? *value : args[2];
}

IValue listEntries(const Args& args) {
  List listed;
  for (const auto& [key, value] : args[0].toDict()->entries()) {
    const IValue& part = args.name == "keys" ? key : value;
    listed.push_back(args.name == "items" ? Tuple::create(key, value) : part);
  }
  return listed;
}

/// From a dict, a list of pairs, or None.
IValue update(const IValue& dict, const IValue& more) {
  if (more.isNone()) return dict;
  for (const IValue& pair : listOf(more.isDict() ? listEntries({"items", {&more, 1}}) : more)) {
    const Args parts{"", pair.toSequence()};
    dict.toDict()->set(parts[0], parts[1]);
  }
  return dict;
}

IValue popKey(const Args& args) {
  const Ref<Dict> dict = args[0].toDict();
  if (args.values.size() > 2 && !dict->find(args[1])) return args[2];
  IValue popped = valueAt(args[0], args[1]);
  const std::vector<Dict::Entry> entries(dict->entries().begin(), dict->entries().end());
  dict->clear();
  for (const auto& [key, value] : entries) {
    if (key != args[1]) dict->set(key, value);
  }
  return popped;
}

/// TorchScript takes the first entry, where Python takes the last.
IValue popItem(const Args& args) {
  TW_CHECK(args[0].toDict()->size() > 0, "KeyError: the dict is empty");
  const IValue operands[] = {args[0], args[0].toDict()->entries()[0].first};
  return Tuple::create(operands[1], popKey({"", operands}));
}

IValue makeDict(const Args& args) {
  const Ref<Dict> dict = Dict::create();
  for (std::size_t i = 0; i < args.values.size(); i += 2) dict->set(args[i], args[i + 1]);
  return dict;
}

IValue raise(const Args& args) {
  std::string type = args[1].isString() ? args[1].toString() + ": " : "";
  type.erase(0, type.rfind('.') + 1);
  throwError(ErrorKind::Runtime, type + textOf(args[0]));
}

constexpr Tags kNoTensor = kAny & ~kTensor;

constexpr Builtin kBuiltins[] = {
    {"len", kSequence, kAny, Computes, kInt, [](const Args& a) -> IValue { return a[0].toSequence().size(); }},
    {"__getitem__ select TupleIndex", kSequence, kInt, Arranges, kAny,
     [](const Args& a) { return a[0].toSequence()[checkedPosition(a[1].toInt(), a[0].toSequence().size())]; }},
    {"slice", kSequence, kAny, Arranges, kAny, slice},
    {"list copy Size", kSequence, kNone, Arranges, kList, [](const Args& a) -> IValue { return listOf(a[0]); }},
    {"add", kList, kList, Arranges, kList, [](const Args& a) { return extend(listOf(a[0]), a[1]); }},
    {"mul", kList, kInt, Reads, kList, repeat},
    {"mul", kInt, kList, Reads, kList, repeat},
    {"__contains__", kSequence, kAny, Computes, kBool,
     [](const Args& a) -> IValue { return find(a[0], a[1]) < a[0].toSequence().size(); }},
    {"index", kList, kAny, Computes, kInt, indexOf},
    {"count", kList, kAny, Computes, kInt,
     [](const Args& a) -> IValue {
       return std::ranges::count_if(a[0].toList(), [&](const IValue& element) { return areEqual(element, a[1]); });
     }},
    {"min max", kList, kList | kNone, Reads, kAny, extreme},
    {"sum", kList, kNone, Computes, kAny, sum},
    {"any", kList, kNone, Computes, kBool,
     [](const Args& a) -> IValue { return std::ranges::any_of(a[0].toList(), &isTruthy); }},
    {"all", kList, kNone, Computes, kBool,
     [](const Args& a) -> IValue { return std::ranges::all_of(a[0].toList(), &isTruthy); }},
    {"sorted", kList, kNone, Reads, kList,
     [](const Args& a) -> IValue {
       List elements = listOf(a[0]);
       sortInPlace(elements, false);
       return elements;
     }},
    {"rangelist", kInt, kNone, Builds, kList,
     [](const Args& a) -> IValue {
       List numbers(checkedLength(a[0].toInt()));
       for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = i;
       return numbers;
     }},

    {"append", kList, kAny, Changes, kList,
     [](const Args& a) {
       checkedLength(std::ssize(a[0].toList()) + 1);
       a[0].toList().push_back(a[1]);
       return a[0];
     }},
    {"extend add_", kList, kList, Changes, kAny, [](const Args& a) { return extend(a[0], a[1]); }},
    {"mul_", kList, kInt, Changes, kList, repeat},
    {"insert", kList, kInt, Changes, kNone, insert},
    {"_set_item", kList, kInt, Changes, kList,
     [](const Args& a) {
       a[0].toList()[checkedPosition(a[1].toInt(), a[0].toList().size())] = a[2];
       return a[0];
     }},
    {"pop Delete", kList, kAny, Changes, kAny, [](const Args& a) { return popAt(a[0], a.intOr(1, -1)); }},
    {"remove", kList, kAny, Changes, kAny, [](const Args& a) { return popAt(a[0], indexOf(a).toInt()); }},
    {"reverse", kList, kNone, Changes, kNone,
     [](const Args& a) -> IValue {
       std::ranges::reverse(a[0].toList());
       return {};
     }},
    {"sort", kList, kAny, Changes, kNone,
     [](const Args& a) -> IValue {
       sortInPlace(a[0].toList(), a[1] == true);
       return {};
     }},
    {"clear", kList | kDict, kNone, Changes, kNone,
     [](const Args& a) -> IValue {
       a[0].isList() ? a[0].toList().clear() : a[0].toDict()->clear();
       return {};
     }},

    {"{}", kAny, kAny, Reads, kDict, makeDict},
    {"dict", kNone | kList | kDict, kNone, Reads, kDict, [](const Args& a) { return update(Dict::create(), a[0]); }},
    {"copy", kDict, kNone, Reads, kDict, [](const Args& a) { return update(Dict::create(), a[0]); }},
    {"len", kDict, kNone, Computes, kInt, [](const Args& a) -> IValue { return a[0].toDict()->size(); }},
    {"__getitem__", kDict, kAny, Reads, kAny, [](const Args& a) { return valueAt(a[0], a[1]); }},
    {"get", kDict, kAny, Reads, kAny, valueOr},
    {"__contains__", kDict, kAny, Computes, kBool,
     [](const Args& a) -> IValue { return a[0].toDict()->find(a[1]) != nullptr; }},
    {"keys values items", kDict, kNone, Reads, kList, listEntries},
    {"_set_item setdefault", kDict, kAny, Changes, kAny,
     [](const Args& a) {
       IValue value = a.name == "setdefault" ? valueOr(a) : a[2];
       a[0].toDict()->set(a[1], value);
       return value;
     }},
    {"update", kDict, kDict, Changes, kAny, [](const Args& a) { return update(a[0], a[1]); }},
    {"pop Delete", kDict, kAny, Changes, kAny, popKey},
    {"popitem", kDict, kNone, Changes, kAny, popItem},

    {"eq ne", kNoTensor, kNoTensor, Computes, kBool,
     [](const Args& a) -> IValue { return areEqual(a[0], a[1]) == (a.name == "eq"); }},
    {"__is__ __isnot__", kAny, kAny, Computes, kBool,
     [](const Args& a) -> IValue {
       return (a[0].identity() ? a[0].identity() == a[1].identity() : a[0] == a[1]) == (a.name == "__is__");
     }},
    {"_unwrap_optional unchecked_unwrap_optional", kAny, kNone, Reads, kAny,
     [](const Args& a) {
       TW_CHECK(!a[0].isNone(), "expected a value, but got None");
       return a[0];
     }},
    {"EnumName EnumValue", kSequence, kNone, Computes, kAny,
     [](const Args& a) { return attributeOf(a[0], a.name == "EnumName" ? "name" : "value"); }},
    {"RaiseException", kAny, kAny, Acts, kNone, raise},
};

}  // namespace

std::span<const Builtin> containerBuiltins() { return kBuiltins; }

}  // namespace tw::script
