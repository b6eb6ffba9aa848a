#include "formats/value_table.h"

#include "formats/limits.h"

namespace tw {
namespace {

class Tabulator {
 public:
  /// Breadth first, so that it needs no stack.
  std::vector<IValue> run(const IValue& root) {
    rows_.emplace_back(std::vector{root});
    std::size_t depth = 0;
    for (std::size_t i = 0, levelEnd = 1; i < rows_.size(); ++i) {
      if (i == levelEnd) {
        checkFileNesting(depth++);
        levelEnd = rows_.size();
      }
      IValue row = rowOf(IValue(rows_[i]));
      rows_[i] = std::move(row);
    }
    return std::move(rows_);
  }

 private:
  IValue rowOf(const IValue& value) {
    if (value.isSequence()) return row(value.isList() ? RowKind::List : RowKind::Tuple, value.toSequence());
    if (value.isDict()) return rowOf(*value.toDict());
    if (const PythonObject* const object = value.as<PythonObject>()) return rowOf(*object);
    const BigInteger* const integer = value.as<BigInteger>();
    return integer ? row(RowKind::BigInteger, std::array{IValue::bytes(integer->bytes)}) : value;
  }

  IValue rowOf(const Dict& dict) {
    std::vector<IValue> children;
    bool isRecord = true;
    for (const auto& [key, value] : dict.entries()) {
      children.push_back(key);
      children.push_back(value);
      isRecord &= key.isString();
    }
    return row(isRecord ? RowKind::Record : RowKind::Map, children);
  }

  IValue rowOf(const PythonObject& object) {
    if (object.isSet()) return row(RowKind::Set, object.items.toList());
    const bool isNamespace =
        object.className() == "argparse.Namespace" || object.className() == "types.SimpleNamespace";
    if (isNamespace && object.state.isDict()) return rowOf(*object.state.toDict());
    if (isNamespace && object.state.isNone() && !object.arguments.isNone()) return row(RowKind::Record, {});
    return row(RowKind::Object,
               std::array{object.name, object.arguments, object.keywords, object.state, object.items, object.entries});
  }

  IValue row(RowKind kind, std::span<const IValue> values) {
    // Many namespaces can share one state.
    childCount_ += values.size();
    TW_CHECK_AS(Format, childCount_ <= kMaxPickledValues, "the file has more than the limit of {} values",
                kMaxPickledValues);
    std::vector<IValue> children(values.begin(), values.end());
    std::vector<IValue> links;
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (!children[i].identity()) continue;
      children[i] = numberOf(children[i]);
      links.emplace_back(i);
    }
    return std::vector<IValue>{static_cast<Int>(kind), std::move(children), std::move(links)};
  }

  std::size_t numberOf(const IValue& value) {
    const auto [found, isNew] = numbers_.try_emplace(value.identity(), rows_.size());
    if (!isNew) return found->second;
    TW_CHECK_AS(Format, rows_.size() <= kMaxLoadedObjects,
                "the file has more than the limit of {} containers, strings and tensors", kMaxLoadedObjects);
    rows_.push_back(value);
    return found->second;
  }

  std::vector<IValue> rows_;  ///< A value waits in its row until its turn.
  std::unordered_map<const RefCounted*, std::size_t> numbers_;
  std::size_t childCount_ = 0;
};

}  // namespace

std::vector<IValue> tabulate(const IValue& root) { return Tabulator().run(root); }

}  // namespace tw
