#pragma once

#include <map>

#include "core/dict.h"
#include "kernels/function_ref.h"

namespace tw {

/// Named values that an expression may read.
using Scope = std::map<std::string, IValue, std::less<>>;

/// A formula from a file: a dynamic size as SymPy prints it, or a guard in Python's syntax. Only arithmetic,
/// comparisons and reading the shapes of inputs are understood, and nothing is ever handed to an interpreter.
class Expression {
 public:
  /// Throws for anything else.
  static Expression parse(std::string_view text);

  IValue evaluate(const Scope& scope) const;

  /// The names that it reads and `scope` lacks.
  void forEachUnbound(const Scope& scope, FunctionRef<void(const std::string&)> visit) const;

  enum class Kind : std::uint8_t {
    Literal,
    Name,
    Apply,  ///< A function that applyPython knows. With more than two operands it folds them.
    And,
    Or,
    Choice,  ///< A condition and two values.
    Subscript,
    Member,  ///< An attribute, or the result of a method.
  };

  Kind kind() const { return kind_; }
  const std::string& name() const { return name_; }
  const IValue& literal() const { return literal_; }
  std::span<const Expression> operands() const { return operands_; }

 private:
  friend class ExpressionParser;

  IValue evaluateMember(const Scope& scope) const;

  Kind kind_ = Kind::Literal;
  std::string name_;
  IValue literal_;
  std::vector<Expression> operands_;
};

}  // namespace tw
