#include "graph/signature.h"

#include "core/limits.h"

namespace tw {
namespace {

using Input = Signature::Input;

std::string expectationOf(const Input& input) {
  if (input.fixedValue) return format("{}, as it was at export", *input.fixedValue);
  return input.type ? format("a tensor {}", *input.type) : "an integer";
}

bool fits(const Input& input, const IValue& value) {
  if (input.fixedValue)
    return value == *input.fixedValue ||
           (value.isInt() && input.fixedValue->isDouble() && value.toDouble() == input.fixedValue->toDouble());
  if (!input.type) return value.isInt();
  if (!value.isTensor()) return false;
  const Tensor& tensor = value.toTensor();
  if (tensor.dtype() != input.type->dtype || tensor.sizes().size() != input.type->sizes.size()) return false;
  for (std::size_t dim = 0; dim < input.formulas.size(); ++dim) {
    if (!input.formulas[dim] && tensor.sizes()[dim] != input.type->sizes[dim]) return false;
  }
  return true;
}

/// Gives the symbols of dynamic sizes their values, and checks that the inputs agree on them.
class SymbolBinder {
 public:
  explicit SymbolBinder(std::span<const Signature::Range> ranges) : ranges_(ranges) {}

  void bind(const Input& input, const IValue& value) {
    for (std::size_t dim = 0; dim < input.formulas.size(); ++dim) {
      if (!input.formulas[dim]) continue;
      const auto place = [&] {
        return value.isTensor() ? format("dimension {} of input '{}'", dim, input.path)
                                : format("input '{}'", input.path);
      };
      bindSize(*input.formulas[dim], value.isTensor() ? value.toTensor().sizes()[dim] : value.toInt(), place);
    }
  }

 private:
  void bindSize(const Expression& formula, Int size, FunctionRef<std::string()> place) {
    std::optional<std::string> unknown;
    formula.forEachUnbound(symbols_, [&](const std::string& name) { unknown = name; });
    const auto valueAt = [&](Int symbol) {
      symbols_[*unknown] = symbol;
      return formula.evaluate(symbols_).toInt();
    };
    if (!unknown) {
      const Int expected = formula.evaluate(symbols_).toInt();
      TW_CHECK(size == expected, "expected {} to be {}, to agree with the sizes before it, but got {}", place(),
               expected, size);
      return;
    }
    // Export allows a size to be a * symbol + b.
    const Int base = valueAt(0);
    const Int step = valueAt(1) - base;
    TW_CHECK(step > 0 && valueAt((size - base) / step) == size,
             "expected {} to be {} plus a multiple of {}, but got {}", place(), base, step, size);

    const auto range = std::ranges::find(ranges_, *unknown, &Signature::Range::symbol);
    if (range == ranges_.end()) return;
    const Int value = symbols_[*unknown].toInt();
    TW_CHECK_AS(Range, value <= range->most, "expected {} to be at most {}, but got {}", place(), valueAt(range->most),
                size);
    // Export assumes sizes of 2 or more only to trace, and PyTorch then runs 0 and 1 too.
    TW_CHECK_AS(Range, value >= range->least || range->least <= 2, "expected {} to be at least {}, but got {}", place(),
                valueAt(range->least), size);
  }

  std::span<const Signature::Range> ranges_;
  Scope symbols_;
};

/// Guards call the inputs `L['name']`. Those that `*args` took are `L['args'][0]`, and are named `args_0` in the file.
IValue guardLocals(const Signature& signature, std::span<const IValue> leaves) {
  const Ref<Dict> locals = Dict::create({{"flat_args", ListRef<IValue>(leaves)}});
  const IValue positional = signature.positional.build(leaves);
  const IValue keywords = signature.keywords.build(leaves);
  locals->set("kwargs", keywords);
  for (const auto& [name, value] : keywords.toDict()->entries()) locals->set(name, value);
  for (std::size_t i = 0; i < signature.positionalNames.size(); ++i) {
    const std::string& name = signature.positionalNames[i];
    const IValue& value = positional.toSequence()[i];
    locals->set(name, value);
    const std::string stem = name.substr(0, name.rfind('_'));
    if (name == stem + "_0" && !locals->find(stem))
      locals->set(stem, ListRef<IValue>(positional.toSequence().subspan(i)));
  }
  return locals;
}

}  // namespace

Values Signature::bind(std::span<const IValue> arguments) const {
  const std::size_t count = positional.children.size();
  const bool hasKeywords =
      !keywords.children.empty() && !arguments.empty() && arguments.back().isDict() &&
      (arguments.size() > count || positional.children[arguments.size() - 1].kind == Tree::Kind::Leaf);
  const std::size_t given = arguments.size() - (hasKeywords ? 1 : 0);
  TW_CHECK_AS(Type, given <= count, "expected {} positional inputs{}, but got {}", count,
              keywords.children.empty() ? "" : format(" and then an object with the keys {}", IValue(keywords.keys)),
              given);

  Values leaves;
  SymbolBinder symbols(ranges);
  const auto take = [&](const IValue* value) {
    const Input& input = inputs[leaves.size()];
    TW_CHECK_AS(Type, value || input.fixedValue, "input '{}' is missing: expected {}", input.path,
                expectationOf(input));
    TW_CHECK_AS(Type, !value || fits(input, *value), "expected input '{}' to be {}, but got {}", input.path,
                expectationOf(input), *value);
    leaves.push_back(input.fixedValue ? *input.fixedValue : *value);
    symbols.bind(input, leaves.back());
  };
  for (std::size_t i = 0; i < count; ++i) {
    positional.children[i].flatten(i < given ? &arguments[i] : nullptr, [&] { return positionalNames[i]; }, take);
  }
  keywords.flatten(hasKeywords ? &arguments.back() : nullptr, [] { return std::string("options"); }, take);

  if (guards.empty()) return leaves;
  const Scope scope{{"L", guardLocals(*this, leaves)}};
  for (const Guard& guard : guards) {
    TW_CHECK(guard.condition.evaluate(scope).toScalar().to<bool>(),
             "the program was exported for inputs where {}, but got {}", guard.text, IValue(ListRef<IValue>(leaves)));
  }
  return leaves;
}

std::string describe(const TensorType& type) {
  std::string sizes;
  for (std::size_t dim = 0; dim < type.sizes.size(); ++dim) {
    sizes += (dim == 0 ? "" : ", ") + (type.expressions[dim].empty() ? format("{}", type.sizes[dim]) : "?");
  }
  return format("{}[{}]", type.dtype, sizes);
}

}  // namespace tw
