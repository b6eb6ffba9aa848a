#pragma once

#include "formats/torchscript/annotations.h"
#include "formats/torchscript/builtins.h"
#include "graph/ir.h"

namespace tw::script {

/// What is known of an expression's value while its code is lowered.
struct Symbol {
  enum class Kind : std::uint8_t {
    Unset,     ///< No run reads it.
    Constant,  ///< `value` is it.
    Computed,  ///< The value `id` of the graph of `block`. `value` is None or an example, whose tensors are meta.
    Sequence,  ///< A list or a tuple of `elements`, which is made only where it is needed.
    Function,  ///< `value` is its qualified name.
  };

  static Symbol of(IValue constant);
  static Symbol ofKinds(Tags kinds) { return {.kind = Kind::Computed, .kinds = kinds}; }
  /// Every run gives a tensor with this one's dtype and number of dimensions.
  static Symbol likeTensor(const Tensor& example);
  static Symbol sequence(Tags kind, std::vector<Symbol> elements, const void* origin);

  bool is(Kind other) const { return kind == other; }
  bool isTuple() const { return is(Kind::Sequence) && kinds != kList; }

  /// Whether it is the same in every run.
  bool isFixed() const;

  /// Whether the example has the dtypes and the numbers of dimensions that every run has.
  bool hasKnownForm() const;

  /// A value of its type, and its own value if it is fixed. Nothing if its type is not known.
  std::optional<IValue> example() const;

  /// Adds what an annotation says, which must outlive the symbol.
  Symbol& refine(const Expr& type);

  /// What is known of an element of a computed container. With no position, of any element.
  Symbol elementAt(std::optional<std::size_t> position) const;

  Kind kind = Kind::Unset;
  Tags kinds = kAny;
  Tags elementKinds = kAny;
  int depth = 0;
  std::uint32_t size = 1;  ///< With its elements, and theirs.
  std::uint32_t block = 0;
  ValueId id = 0;
  IValue value;
  const Expr* annotation = nullptr;
  std::shared_ptr<const std::vector<Symbol>> elements;
  Ref<TupleType> names;
  /// For a list whose elements or example are relied on, the code that made it.
  const void* origin = nullptr;
};

/// What is known of a value that is one of these two.
Symbol eitherOf(const Symbol& a, const Symbol& b);

/// A meta tensor with the same shape and strides.
Tensor withoutValues(const Tensor& tensor);

}  // namespace tw::script
