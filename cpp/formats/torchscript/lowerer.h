#pragma once

// The one class behind lowering.h. Each of the lower_*.cpp files defines one group of its methods.

#include "formats/torchscript/builder.h"
#include "formats/torchscript/lowering.h"
#include "formats/torchscript/overloads.h"

namespace tw::script {

class Lowerer {
 public:
  Lowerer(const Context& context, Dict& changedLists, bool specializes)
      : context_(context),
        builder_(context.mutability, changedLists, context.mostSteps),
        specializes_(specializes && context.mutability.keepsRanks()) {}

  Lowered run(const Function& function, std::span<const IValue> arguments);

  const Builder& builder() const { return builder_; }

 private:
  /// The variables that a function, a branch or a loop has assigned.
  struct Scope {
    const Symbol* find(std::string_view name) const;

    const Scope* outer = nullptr;
    ByName<Symbol> variables;
  };

  struct Call {
    const Symbol& operator[](std::size_t position) const;

    const void* origin;
    std::vector<Symbol> arguments;
    std::vector<std::string> keywords;  ///< Of the last arguments.
  };

  // lowering.cpp
  Symbol specialize(const Symbol& input, const IValue& argument);

  // lower_statements.cpp
  Symbol lowerBody(std::span<const Statement> body, Scope scope);
  void lowerAll(std::span<const Statement> statements);
  void lower(const Statement& statement);
  void assign(const Expr& target, const Symbol& value);
  void lowerWith(const Statement& statement);

  // lower_control_flow.cpp
  void lowerIf(const Statement& statement);
  Symbol merge(std::array<Symbol, 2> sides, std::span<Block> blocks, Node& node);
  void lowerFor(const Statement& statement);
  void lowerLoop(const Statement& statement, const Symbol& count);
  std::optional<Block> lowerLoopBody(const Statement& statement, const Symbol& count, ByName<Symbol>& carried);

  // lower_expressions.cpp
  Symbol evaluate(const Expr& expr);
  std::vector<Symbol> evaluateAll(std::span<const Expr> exprs);
  Symbol evaluateGlobal(const std::string& name);
  Symbol getAttribute(const Symbol& owner, const IValue& name);
  void setAttribute(const Symbol& owner, const IValue& name, const Symbol& value);
  const Class* classOf(const Symbol& owner) const;

  // lower_calls.cpp
  Symbol evaluateCall(const Expr& expr);
  Symbol evaluateSpecialForm(const Expr& expr);
  Symbol evaluateInstanceCheck(const Symbol& value, const Expr& type);
  Call evaluateArguments(const Expr& expr, std::vector<Symbol> first);
  Symbol callGlobal(const std::string& name, Call call);
  Symbol callMethod(const std::string& name, Call call);
  bool isWorthItsOwnGraph(const Call& call) const;
  std::vector<Symbol> bind(const Function& function, const Call& call);
  Symbol inlineCall(const Function& function, const Call& call);

  // lower_operators.cpp
  Symbol callNamed(std::string_view name, std::initializer_list<Symbol> arguments, const void* origin = nullptr);
  Symbol callOperator(std::string name, const Call& call);
  Symbol callUnsupported(const std::string& name, const std::string& problem);
  Symbol callBuiltin(const Callee& callee, const Builtin& builtin, const Call& call);
  std::optional<Symbol> answerFromFacts(const Callee& callee, const Builtin& builtin, const Call& call);
  std::optional<Symbol> rearrange(const Callee& callee, const Builtin& builtin, const Call& call);
  Symbol fromFolded(const IValue& value, const void* origin);
  Symbol callKernel(const Operator& op, const Callee::Sources& sources, const Call& call);
  Symbol callDynamically(const Callee& callee, const Builtins& builtins, const Call& call);
  void count(std::string_view name, Int step) const;

  const Context& context_;
  Builder builder_;
  bool specializes_;
  Lowered lowered_;
  Scope* scope_ = nullptr;
  Int unrolledCopies_ = 1;
};

}  // namespace tw::script
