#pragma once

#include "core/ivalue.h"

namespace tw {

/// Most tuples are an operator's two or three results, which then need no allocation of their own.
using TupleElements = SmallVector<IValue, 3>;

/// The names of a named tuple, shared by all tuples of that type.
class TupleType final : public Object {
 public:
  TupleType(std::string name, std::vector<std::string> fieldNames)
      : name_(std::move(name)), fieldNames_(std::move(fieldNames)) {}

  static Ref<TupleType> createNamed(std::string name, std::vector<std::string> fieldNames);

  const std::string& name() const { return name_; }
  const std::vector<std::string>& fieldNames() const { return fieldNames_; }
  std::string_view className() const override { return "TupleType"; }

 private:
  std::string name_;
  std::vector<std::string> fieldNames_;
};

class Tuple final : public RefCounted {
 public:
  Tuple(TupleElements elements, Ref<TupleType> type);

  static Ref<Tuple> create(IValue first);
  static Ref<Tuple> create(IValue first, IValue second);
  static Ref<Tuple> create(IValue first, IValue second, IValue third);
  static Ref<Tuple> create(std::vector<IValue> elements);
  static Ref<Tuple> create(std::span<const IValue> elements);
  static Ref<Tuple> create(TupleElements elements);
  static Ref<Tuple> createNamed(TupleElements elements, Ref<TupleType> type);

  const TupleElements& elements() const { return elements_; }
  std::size_t size() const { return elements_.size(); }
  /// Null unless the tuple is named.
  const Ref<TupleType>& type() const { return type_; }

  /// A named tuple must keep its length.
  void setElements(TupleElements elements);
  /// `index` must be below size().
  void unsafeSetElement(std::size_t index, IValue element) { elements_[index] = std::move(element); }

  /// Names do not count, as in Python.
  bool operator==(const Tuple& other) const { return elements_ == other.elements_; }
  std::uint64_t hash() const;

 private:
  TupleElements elements_;
  Ref<TupleType> type_;
};

}  // namespace tw
