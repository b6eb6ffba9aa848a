#pragma once

// The code in an archive. PyTorch prints it from its own IR, so it is a small part of Python: every operator is a call,
// and early exits have become conditions.

#include <map>

#include "core/tuple.h"

namespace tw::script {

/// Annotations are expressions too.
struct Expr {
  enum class Kind : std::uint8_t {
    Literal,
    Variable,
    Global,     ///< A dotted name that starts with `torch`, `ops`, `__torch__` or `CONSTANTS`.
    Attribute,  ///< Of its operand.
    Call,       ///< What is called, and the arguments.
    Keyword,    ///< An argument with a name.
    Subscript,  ///< What is indexed, and the indices.
    Tuple,
    List,
    Dict,  ///< Keys and values in turn.
  };

  Kind kind = Kind::Literal;
  int line = 0;
  int depth = 0;
  std::string name;
  IValue literal;
  std::vector<Expr> operands;
};

struct Statement {
  enum class Kind : std::uint8_t { Evaluate, Assign, Delete, Return, If, For, While, With, Define };

  Kind kind = Kind::Evaluate;
  Expr target;      ///< A literal if nothing is assigned.
  Expr annotation;  ///< A literal if there is none, here and below.
  Expr value;
  std::vector<Statement> body;
  std::vector<Statement> otherwise;
};

/// A parameter of a function, or a field of a class.
struct Declaration {
  std::string name;
  Expr annotation;
  std::optional<Expr> value;
};

struct Function {
  std::string name;
  std::string_view file;
  int line = 0;
  std::vector<Declaration> parameters;
  Expr result;
  std::vector<Statement> body;
};

template <typename T>
using ByName = std::map<std::string, T, std::less<>>;

/// Null if the name is missing.
template <typename T>
const T* lookUp(const ByName<T>& table, std::string_view name) {
  const auto found = table.find(name);
  return found == table.end() ? nullptr : &found->second;
}

struct Class {
  enum class Kind : std::uint8_t { Plain, Module, NamedTuple, Enum, Interface };

  std::string name;
  Kind kind = Kind::Plain;
  Expr annotation;  ///< That of its instances.
  ByName<Declaration> fields;
  std::vector<std::string> fieldOrder;
  ByName<Function> methods;
  Ref<TupleType> tupleType;  ///< Of a named tuple. A member of an enumeration is a tuple of its name and its value.
};

/// Everything that an archive defines, by qualified name.
struct Code {
  ByName<Class> classes;
  ByName<Function> functions;
  ByName<bool> files;  ///< Owns the paths that functions refer to.
};

}  // namespace tw::script
