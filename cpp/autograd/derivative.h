#pragma once

// The formulas of cpp/ops/*.yaml. The generator checks each and writes it in prefix notation, which is read here when
// its operator is first recorded. As data they take a small part of the download that compiled functions would.

#include "dispatch/registry.h"

namespace tw::autograd {

/// A function that formulas can call and that is no operator.
struct Primitive {
  std::string_view name;
  Operator::Kernel call;
};

/// Null if there is none.
const Primitive* findPrimitive(std::string_view name);

/// As in Python.
bool isTruthy(const IValue& value);

/// Picks the overload by its arguments. `keywords` may be null.
IValue callOverloads(const Overloads& overloads, std::span<const IValue> positional, const Dict* keywords = nullptr);

/// What a formula uses of the forward call, one bit for each position.
struct Uses {
  std::uint32_t values = 0;
  std::uint32_t descriptions = 0;  ///< Parameters of which a shape or a dtype is enough.
  std::uint32_t results = 0;
  std::uint32_t gradients = 0;

  Uses& operator|=(const Uses& other);
};

struct Term {
  /// A term that refers to something by `index` is spelled as this letter and that number.
  enum class Kind : char {
    Value = '$',
    Description = '#',
    IsNeeded = '?',
    Result = 'R',
    Gradient = 'G',
    HasGradient = 'H',
    AllGradients = 'A',
    Local = 'L',
    List = '[',
    Choice = 'C',
    Infix = ':',
    Literal = '=',
    Call = '.',
  };

  Kind kind;
  std::size_t index = 0;
  IValue literal;
  std::string_view symbol;
  const Primitive* primitive = nullptr;
  const Overloads* overloads = nullptr;
  std::vector<IValue> keywords;  ///< The names of the last operands of a call.
  std::vector<Term> operands;
  Uses uses;
};

/// `+`, `<=` and the like, which also take numbers and lists. The term's symbol is the operator's name, such as "add".
IValue applyInfix(const Term& term, const IValue& left, const IValue& right);

struct Derivative {
  /// Whether the operator's results carry no gradient at all.
  bool isConstant() const { return formulas.empty(); }

  /// Null for a parameter of the kernel that has none.
  const Term* formulaOf(std::size_t parameter) const;

  std::vector<Term> locals;
  std::vector<std::pair<std::size_t, Term>> formulas;
  std::uint32_t constantResults = 0;
  std::uint32_t handledResults = 0;  ///< Those whose gradients the formulas take into account.
};

/// Null for a composite, whose derivative is that of the operators which it calls.
const Derivative* derivativeOf(const Operator& op);

/// Generated: a line for each operator, of its name and then its definitions.
extern const std::string_view kFormulas;

}  // namespace tw::autograd
