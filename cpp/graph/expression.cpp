#include "graph/expression.h"

#include "core/tuple.h"
#include "ops/support/python_scalar.h"

namespace tw {
namespace {

bool isTrue(const IValue& value) { return value.toScalar().to<bool>(); }

IValue elementAt(const IValue& container, const IValue& key) {
  if (container.isDict()) {
    const IValue* const found = container.toDict()->find(key);
    TW_CHECK(found, "there is no key {}", key);
    return *found;
  }
  const std::span<const IValue> elements = container.toSequence();
  const Int index = key.toInt() < 0 ? key.toInt() + std::ssize(elements) : key.toInt();
  TW_CHECK_AS(Range, index >= 0 && index < std::ssize(elements), "there is no element {}", key);
  return elements[index];
}

}  // namespace

IValue Expression::evaluate(const Scope& scope) const {
  const auto operand = [&](std::size_t i) { return operands_[i].evaluate(scope); };
  const auto holds = [&](const Expression& part) { return isTrue(part.evaluate(scope)); };
  switch (kind_) {
    case Kind::Literal: return literal_;
    case Kind::Name: {
      const auto found = scope.find(name_);
      TW_CHECK(found != scope.end(), "'{}' has no value", name_);
      return found->second;
    }
    case Kind::And: return std::ranges::all_of(operands_, holds);
    case Kind::Or: return std::ranges::any_of(operands_, holds);
    case Kind::Choice: return operand(holds(operands_[0]) ? 1 : 2);
    case Kind::Subscript: return elementAt(operand(0), operand(1));
    case Kind::Member: return evaluateMember(scope);
    case Kind::Apply: break;
  }
  Scalar result = operand(0).toScalar();
  if (operands_.size() == 1) return applyPython(name_, {result});
  for (std::size_t i = 1; i < operands_.size(); ++i) result = applyPython(name_, {result, operand(i).toScalar()});
  return result;
}

IValue Expression::evaluateMember(const Scope& scope) const {
  const IValue owner = operands_[0].evaluate(scope);
  if (owner.isDict()) return elementAt(owner, name_);
  if (owner.isTuple() && owner.toTuple()->type()) {
    const std::vector<std::string>& fields = owner.toTuple()->type()->fieldNames();
    return elementAt(owner, std::ranges::find(fields, name_) - fields.begin());
  }
  const Tensor& tensor = owner.toTensor();
  if (name_ == "storage_offset") return tensor.storageOffset();
  if (name_ == "numel") return tensor.numel();
  if (name_ == "dim" || name_ == "ndim") return tensor.dim();
  TW_CHECK_AS(NotSupported, name_ == "size" || name_ == "shape" || name_ == "stride",
              "a tensor's '{}' cannot be read here", name_);
  IValue list = name_ == "stride" ? tensor.strides() : tensor.sizes();
  return operands_.size() > 1 ? elementAt(list, operands_[1].evaluate(scope)) : list;
}

void Expression::forEachUnbound(const Scope& scope, FunctionRef<void(const std::string&)> visit) const {
  if (kind_ == Kind::Name && !scope.contains(name_)) visit(name_);
  for (const Expression& operand : operands_) operand.forEachUnbound(scope, visit);
}

}  // namespace tw
