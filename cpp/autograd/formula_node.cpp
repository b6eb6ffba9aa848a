#include "autograd/formula_node.h"

#include "dispatch/binding.h"
#include "ops/conversion.h"

namespace tw::autograd {
namespace {

using Kind = Term::Kind;

/// The last bit stands for all later positions too.
bool has(std::uint32_t bits, std::size_t position) { return (bits >> std::min<std::size_t>(position, 31) & 1) != 0; }

/// Meta tensors with the same geometry, which hold no memory.
IValue descriptionOf(const IValue& value) {
  if (value.isSequence()) {
    std::vector<IValue> list;
    for (const IValue& element : value.toSequence()) list.push_back(descriptionOf(element));
    return list;
  }
  if (!value.isTensor()) return value;
  const BackendGuard meta(true);
  return Tensor::empty(value.toTensor().geometry(), value.toTensor().dtype());
}

}  // namespace

/// One run of a node's formulas. Each local is computed when it is first read.
class FormulaNode::Evaluation {
 public:
  Evaluation(FormulaNode& node, const Gradients& gradients, std::uint32_t neededParameters)
      : node_(node),
        gradients_(gradients),
        neededParameters_(neededParameters),
        locals_(node.derivative_.locals.size()) {}

  IValue evaluate(const Term& term) {
    const std::size_t index = term.index;
    switch (term.kind) {
      case Kind::Literal: return term.literal;
      case Kind::Value: return node_.parameters_[index].unpack(node_);
      case Kind::Description: return node_.parameters_[index].peek();
      case Kind::IsNeeded: return has(neededParameters_, index);
      case Kind::Result: return node_.results_[index].unpack(node_);
      case Kind::Gradient: return gradient(index);
      case Kind::HasGradient: return gradients_[index].defined();
      case Kind::AllGradients: return allGradients();
      case Kind::Choice: return evaluate(term.operands[isTruthy(evaluate(term.operands[0])) ? 1 : 2]);
      case Kind::Local:
        if (!locals_[index]) locals_[index] = evaluate(node_.derivative_.locals[index]);
        return *locals_[index];
      default: return combine(term);
    }
  }

 private:
  Tensor gradient(std::size_t index) const {
    return gradients_[index].defined() ? gradients_[index] : node_.outputs[index].zeros();
  }

  std::vector<IValue> allGradients() const {
    std::vector<IValue> list;
    while (list.size() < gradients_.size()) list.emplace_back(gradient(list.size()));
    return list;
  }

  IValue combine(const Term& term) {
    Arguments operands;
    for (const Term& operand : term.operands) operands.push_back(evaluate(operand));
    if (term.kind == Kind::List) return ListRef<IValue>(operands);
    if (term.kind == Kind::Infix) return applyInfix(term, operands[0], operands[1]);
    if (term.primitive) {
      SmallVector<const IValue*, 8> values;
      for (const IValue& operand : operands) values.push_back(&operand);
      return term.primitive->call(values.data());
    }
    const std::size_t positional = operands.size() - term.keywords.size();
    const Ref<Dict> keywords = term.keywords.empty() ? Ref<Dict>() : Dict::create();
    for (std::size_t i = 0; i < term.keywords.size(); ++i) keywords->set(term.keywords[i], operands[positional + i]);
    return callOverloads(*term.overloads, std::span(operands).first(positional), keywords.get());
  }

  FormulaNode& node_;
  const Gradients& gradients_;
  std::uint32_t neededParameters_;
  std::vector<std::optional<IValue>> locals_;
};

Ref<FormulaNode> FormulaNode::create(const Operator& op, const Derivative& derivative,
                                     std::span<const IValue> arguments) {
  Edges edges;
  SmallVector<Origin, 3> origins;
  Uses uses;
  for (std::size_t i = 0; i < op.sources.size(); ++i) {
    if (op.sources[i] < 0) continue;
    std::size_t element = 0;
    forEachTensor(arguments[op.sources[i]], [&](const Tensor& tensor) {
      if (Edge edge = edgeOf(tensor)) {
        edges.push_back(std::move(edge));
        origins.push_back({i, element});
        if (const Term* formula = derivative.formulaOf(i)) uses |= formula->uses;
      }
      ++element;
    });
  }
  if (edges.empty()) return {};

  Ref<FormulaNode> node = makeRef<FormulaNode>(op, derivative, std::move(edges), std::move(origins));
  node->uses_ = uses;
  node->holdsTensors_ = uses.results != 0;
  node->parameters_.resize(std::bit_width(uses.values | uses.descriptions));
  for (std::size_t i = 0; i < node->parameters_.size(); ++i) {
    if (!has(uses.values | uses.descriptions, i)) continue;
    const std::int8_t source = op.sources[i];
    const Parameter& declared = op.primary->schema().parameters[op.primary->sources[i]];
    IValue value = source >= 0 ? arguments[source] : declared.defaultValue.value_or(IValue());
    if (declared.kind == TypeKind::Tensor) {
      if (value.isNumber()) value = Tensor::wrap(value.toScalar());
      const bool isOverwritten = source >= 0 && op.schema().parameters[source].isWritten && value.isTensor();
      if (!has(uses.values, i)) {
        value = descriptionOf(value);
      } else {
        if (isOverwritten) value = ops::clone(value.toTensor());
        node->holdsTensors_ |= !value.isNone();
      }
    }
    node->parameters_[i] = SavedValue(value);
  }
  return node;
}

Edge FormulaNode::addResult(const Tensor& result) {
  const std::size_t index = outputs.size();
  const bool isConstant =
      !result.defined() || !isDifferentiable(result.dtype()) || (index < 32 && has(derivative_.constantResults, index));
  const Edge edge = addOutput(result.defined() ? result : Tensor::wrap(0));
  if (uses_.results != 0) {
    const Tensor saved = has(uses_.results, index) ? result : Tensor();
    results_.push_back(isConstant ? SavedValue(saved) : SavedValue::ofOutput(saved, index));
  }
  return isConstant ? Edge() : edge;
}

std::string FormulaNode::name() const {
  std::string_view words = op_.primary->shortName();
  if (words.starts_with('_')) words.remove_prefix(1);
  if (words.ends_with('_')) words.remove_suffix(1);
  return camelCase(format("__{}_backward0", words)).substr(1);
}

Gradients FormulaNode::apply(const Gradients& ofOutputs, std::span<const bool> needed) {
  if (isReleased_) failAsReleased();
  for (std::size_t i = 0; i < ofOutputs.size(); ++i) {
    if (ofOutputs[i].defined() && !has(derivative_.handledResults, i))
      failWithoutDerivative(format("result {} of {}", i, op_.shortName()));
  }
  std::uint32_t neededParameters = 0;
  for (std::size_t i = 0; i < needed.size(); ++i) neededParameters |= needed[i] ? 1U << origins_[i].parameter : 0;

  Evaluation evaluation(*this, ofOutputs, neededParameters);
  Gradients ofInputs(needed.size());
  IValue value;  // The elements of a list share one evaluation.
  const Term* evaluated = nullptr;
  for (std::size_t i = 0; i < needed.size(); ++i) {
    if (!needed[i]) continue;
    const auto [parameter, element] = origins_[i];
    const Term* const formula = derivative_.formulaOf(parameter);
    if (!formula) {
      failWithoutDerivative(
          format("{} by '{}'", op_.shortName(), op_.schema().parameters[op_.sources[parameter]].name));
    }
    if (std::exchange(evaluated, formula) != formula) value = evaluation.evaluate(*formula);
    ofInputs[i] = (value.isSequence() ? value.toSequence()[element] : value).toTensor();
  }
  return ofInputs;
}

void FormulaNode::releaseSaved() {
  if (!holdsTensors_) return;
  isReleased_ = true;
  parameters_.clear();
  results_.clear();
}

}  // namespace tw::autograd
