#include "bindings/modes.h"

#include <list>

#include "bindings/host.h"
#include "dispatch/binding.h"

namespace tw::bindings {
namespace {

/// Positional arguments, then keyword-only ones in a last dict, as a caller in JS would pass them.
std::vector<IValue> asJsArguments(const Operator& op, std::span<const IValue> arguments) {
  std::vector<IValue> list;
  const Ref<Dict> keywords = Dict::create();
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Parameter& parameter = op.schema().parameters[i];
    parameter.isKeywordOnly ? keywords->set(camelCase(parameter.name), arguments[i]) : list.push_back(arguments[i]);
  }
  if (keywords->size() > 0) list.emplace_back(keywords);
  return list;
}

/// C++ trusts an operator's results to have the types of its schema.
IValue checkedResult(const Operator& op, const IValue& result) {
  const std::vector<Parameter>& declared = op.schema().results;
  if (declared.empty()) return {};
  const bool fits = declared.size() == 1 ? fitsParameter(declared[0], result)
                                         : result.isSequence() &&
                                               std::ranges::equal(declared, result.toSequence(),
                                                                  [](const auto& type, const auto& value) {
                                                                    return fitsParameter(type, value) || value.isNone();
                                                                  });
  TW_CHECK_AS(Type, fits, "the JS function returned {}, which does not fit the schema {}", result, op.schemaText);
  return declared.size() == 1 ? result : IValue(Tuple::createNamed(result.toSequence(), op.schema().resultType));
}

/// 2.0 comes back from JS as 2, which would change a result's dtype. This undoes that where nothing else changed.
void restoreFloats(IValue& fromJs, const IValue& original) {
  if (fromJs.isInt() && original.isDouble() && fromJs.toDouble() == original.toDouble()) fromJs = original;
  if (!fromJs.isList() || !original.isList()) return;
  for (std::size_t i = 0; i < std::min(fromJs.toList().size(), original.toList().size()); ++i)
    restoreFloats(fromJs.toList()[i], original.toList()[i]);
}

/// Sets a variable until the end of the block.
template <typename T>
class Temporarily {
 public:
  Temporarily(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, value)) {}
  ~Temporarily() { variable_ = saved_; }
  Temporarily(const Temporarily&) = delete;
  Temporarily& operator=(const Temporarily&) = delete;

 private:
  T& variable_;
  T saved_;
};

/// The call that a mode's handler is looking at.
struct InterceptedCall {
  const Operator& op;
  std::span<const IValue> arguments;
  IValue lastResult;
};

InterceptedCall* intercepted = nullptr;

/// Makes a mode, or none, the one that calls go to.
class ActiveMode : LocalKeysGuard {
 public:
  explicit ActiveMode(Interceptor* mode) : outer_(exchangeInterceptor(DispatchKey::Python, mode)) {
    if (!mode) return;
    localKeys.set_included(localKeys.included() | DispatchKey::Python);
    localKeys.set_excluded(localKeys.excluded() - DispatchKey::Python);
  }
  ~ActiveMode() { exchangeInterceptor(DispatchKey::Python, outer_); }
  ActiveMode(const ActiveMode&) = delete;
  ActiveMode& operator=(const ActiveMode&) = delete;

  Interceptor* outer() const { return outer_; }

 private:
  Interceptor* outer_;
};

class JsMode final : public Interceptor {
 public:
  explicit JsMode(Int handler) : handler_(handler) {}

  /// What the handler calls goes to the mode around this one.
  IValue intercept(const Operator& op, std::span<const IValue> arguments) override {
    InterceptedCall call{op, arguments};
    const Temporarily<InterceptedCall*> current(intercepted, &call);
    const ActiveMode below(active_.outer());
    IValue result = callHost(handler_, {op.name(), asJsArguments(op, arguments)});
    restoreFloats(result, call.lastResult);
    return checkedResult(op, result);
  }

 private:
  Int handler_;
  ActiveMode active_{this};
};

struct JsOperator : Operator {
  std::string text;
  mutable Int implementation = 0;  ///< Zero while it is not defined.
};

/// Never shrinks, since loaded programs point into it. Defining a schema again reuses its entry.
std::list<JsOperator>& jsOperators() {
  [[clang::no_destroy]] static std::list<JsOperator> all;
  return all;
}

IValue runInJs(const Operator& op, std::span<const IValue> arguments) {
  const Int implementation = static_cast<const JsOperator&>(op).implementation;
  TW_CHECK_AS(NotSupported, implementation != 0, "this operator is no longer defined");
  return checkedResult(op, callHost(implementation, asJsArguments(op, arguments)));
}

}  // namespace

void runUnderMode(Int handler, Int body) {
  const JsMode mode(handler);
  callHost(body);
}

IValue callFromJs(const Operator& op, std::span<IValue> arguments) {
  InterceptedCall* const call = intercepted;
  if (!call || &call->op != &op) return callOperator(op, arguments);
  for (std::size_t i = 0; i < arguments.size(); ++i) restoreFloats(arguments[i], call->arguments[i]);
  return call->lastResult = callOperator(op, arguments);
}

std::string_view defineOperator(std::string_view schema, Int implementation) {
  Schema::parse(schema);
  const std::string_view name = schema.substr(0, schema.find('('));
  TW_CHECK_AS(Type, name.substr(0, name.find('.')).contains("::") && !name.contains(' '),
              "expected a schema that starts like 'library::name(', but got '{}'", schema);
  auto op = std::ranges::find(jsOperators(), schema, &JsOperator::text);
  if (op == jsOperators().end()) {
    op = jsOperators().emplace(op);
    op->schemaText = op->text = schema;
    op->runner = runInJs;
    op->tags = kOpaque | kTakesNumbers;
  }
  registerOperator(*op);
  op->implementation = implementation;
  return op->name();
}

void undefineOperator(std::string_view name) {
  const Operator& op = operatorNamed(name);
  TW_CHECK(op.has(kOpaque), "{} is built in", name);
  unregisterOperator(op);
  static_cast<const JsOperator&>(op).implementation = 0;
}

}  // namespace tw::bindings
