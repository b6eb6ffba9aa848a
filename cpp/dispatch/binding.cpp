#include "dispatch/binding.h"

#include <cctype>

#include "core/tensor_arg.h"

namespace tw {
namespace {

bool fitsKind(TypeKind kind, const IValue& value) {
  switch (kind) {
    case TypeKind::Any: return true;
    case TypeKind::Tensor: return value.isTensor();
    case TypeKind::Scalar: return value.isNumber();
    case TypeKind::Int: return value.isInt();
    case TypeKind::Float: return value.isDouble() || value.isInt();
    case TypeKind::Bool: return value.isBool();
    case TypeKind::Dtype: return value.isDtype();
    case TypeKind::Generator: return false;
    default: return value.isString();
  }
}

std::string expectationOf(const Parameter& parameter) {
  constexpr std::string_view kNames[] = {"value",  "Tensor", "number", "integer", "number",        "boolean",
                                         "string", "dtype",  "device", "layout",  "memory format", "generator"};
  const std::string_view name = kNames[static_cast<int>(parameter.kind)];
  if (parameter.isList) return format("an array of {}s", name);
  return format("{} {}", parameter.kind == TypeKind::Int ? "an" : "a", name);
}

/// One attempt to fit a call to one overload.
class Binder {
 public:
  enum class Mode : std::uint8_t {
    Exact,
    Converting,  ///< Also takes the shorthands that Python does. Tried only if no overload fits exactly.
    Explaining,  ///< Like Converting, and records why it failed.
  };

  Binder(const Operator& op, Mode mode) : op_(op), parameters_(op.schema().parameters), mode_(mode) {}

  bool bind(std::span<const IValue> positional, const Dict* keywords, Arguments& arguments) {
    const std::size_t given = positional.size();
    if (given > parameters_.size() || (given > 0 && parameters_[given - 1].isKeywordOnly)) {
      const auto most = std::ranges::count(parameters_, false, &Parameter::isKeywordOnly);
      return refuse("expected at most {} positional arguments, but got {}", most, given);
    }
    SmallVector<const IValue*, 16> values(parameters_.size());
    for (std::size_t i = 0; i < given; ++i) values[i] = &positional[i];
    for (const auto& [keyword, value] : keywords ? keywords->entries() : std::span<const Dict::Entry>()) {
      const auto found = std::ranges::find_if(parameters_, [&](const Parameter& parameter) {
        return spellsName(keyword.toString(), parameter.name) ||
               (parameter.name == "self" && keyword.toString() == "input");
      });
      if (found == parameters_.end()) return refuse("there is no option {}", keyword);
      if (std::exchange(values[found - parameters_.begin()], &value)) return refuse("{} was given twice", keyword);
    }
    arguments.resize(0);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!append(i, values[i], arguments)) return false;
    }
    return true;
  }

  const std::string& reason() const { return reason_; }

 private:
  bool append(std::size_t position, const IValue* value, Arguments& arguments) {
    const Parameter& parameter = parameters_[position];
    if (value && fitsParameter(parameter, *value)) {
      arguments.push_back(*value);
    } else if ((!value || value->isNone()) && parameter.defaultValue) {
      arguments.push_back(*parameter.defaultValue);
    } else if (mode_ == Mode::Exact) {
      return false;
    } else if (std::optional<IValue> converted = convert(parameter, value ? *value : IValue())) {
      arguments.push_back(std::move(*converted));
    } else {
      const std::string argument = argumentText(parameter.name, static_cast<int>(position) + 1);
      if (!value) return refuse("{} is missing", argument);
      return refuse("expected {} to be {}, but got {}", argument, expectationOf(parameter), *value);
    }
    return true;
  }

  std::optional<IValue> convert(const Parameter& parameter, const IValue& value) const {
    if (value.isNone()) return parameter.isOptional ? std::optional(value) : std::nullopt;
    if (parameter.isList) {
      if (parameter.kind != TypeKind::Int || !value.isInt()) return std::nullopt;
      return std::vector<IValue>(std::max<std::size_t>(parameter.fixedLength, 1), value);
    }
    if (parameter.kind == TypeKind::Tensor && value.isNumber() && op_.has(kTakesNumbers) && !parameter.isWritten)
      return value;
    if (!value.isTensor() || value.toTensor().dim() != 0 || value.toTensor().isMeta()) return std::nullopt;
    if (value.toTensor().isRecorded()) return std::nullopt;  // As a number it would lose its gradient.
    const IValue number = value.toTensor().item();
    return fitsKind(parameter.kind, number) ? std::optional(number) : std::nullopt;
  }

  template <typename... Args>
  bool refuse(Pattern<Args...> pattern, const Args&... values) {
    if (mode_ == Mode::Explaining) reason_ = format(pattern, values...);
    return false;
  }

  const Operator& op_;
  std::span<const Parameter> parameters_;
  Mode mode_;
  std::string reason_;
};

[[noreturn]] void failToBind(const Overloads& overloads, std::span<const IValue> positional, const Dict* keywords) {
  TW_CHECK_AS(NotSupported, !overloads.empty(), "this operator is no longer defined");
  std::string reasons;
  for (const Operator* op : overloads) {
    Arguments unused;
    Binder binder(*op, Binder::Mode::Explaining);
    binder.bind(positional, keywords, unused);
    reasons += overloads.size() == 1 ? binder.reason() : format("\n  {}: {}", op->name(), binder.reason());
  }
  fail<ErrorKind::Type>("{}: {}{}", overloads[0]->shortName(), overloads.size() == 1 ? "" : "no overload fits",
                        reasons);
}

}  // namespace

const Operator& bindCall(const Overloads& overloads, std::span<const IValue> positional, const Dict* keywords,
                         Arguments& arguments) {
  for (const Binder::Mode mode : {Binder::Mode::Exact, Binder::Mode::Converting}) {
    for (const Operator* op : overloads) {
      if (Binder(*op, mode).bind(positional, keywords, arguments)) return *op;
    }
  }
  failToBind(overloads, positional, keywords);
}

std::string camelCase(std::string_view name) {
  std::string camel;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool startsWord = name[i] == '_' && i > 0 && i + 1 < name.size();
    camel += startsWord ? static_cast<char>(std::toupper(static_cast<unsigned char>(name[++i]))) : name[i];
  }
  return camel;
}

bool spellsName(std::string_view keyword, std::string_view name) {
  return keyword == name || (keyword.substr(0, 1) == name.substr(0, 1) && keyword == camelCase(name));
}

bool fitsParameter(const Parameter& parameter, const IValue& value) {
  if (value.isNone() && parameter.isOptional) return true;
  if (!parameter.isList) return fitsKind(parameter.kind, value);
  return value.isSequence() && std::ranges::all_of(value.toSequence(), [&](const IValue& element) {
           return fitsKind(parameter.kind, element) || (element.isNone() && parameter.hasOptionalElements);
         });
}

}  // namespace tw
