#pragma once

#include <memory>

#include "dispatch/schema.h"

namespace tw {

/// Facts about an operator that its schema does not state. docs/adding-an-operator.md explains each.
enum OperatorTag : std::uint8_t {
  kPointwise = 1 << 0,
  kTakesNumbers = 1 << 1,
  kMayAlias = 1 << 2,
  kRandom = 1 << 3,
  kUpdatesStatistics = 1 << 4,
  kReadsLayout = 1 << 5,
  kOpaque = 1 << 6,  ///< Written in JS, so it may do anything.
};

/// One overload, such as aten::add.Tensor. The built-in ones are constant tables that the generator writes.
struct Operator {
  /// Gets one pointer for each parameter of the C++ kernel.
  using Kernel = IValue (*)(const IValue* const* values);
  /// Runs the operator on its back end, once the dispatcher is done with it.
  using Runner = IValue (*)(const Operator& op, std::span<const IValue> arguments);

  std::string_view schemaText;
  Runner runner = nullptr;
  Kernel kernel = nullptr;
  /// Where each kernel parameter comes from: an argument's position, or ~position of a default in `primary`.
  std::span<const std::int8_t> sources;
  /// The overload that the kernel was written for.
  const Operator* primary = nullptr;
  /// For an in-place variant, the overload that takes the same arguments and returns a new tensor.
  const Operator* functional = nullptr;
  std::uint8_t tags = 0;
  /// Parsed on first use: a program needs few of them.
  mutable std::unique_ptr<const Schema> parsedSchema;

  /// "aten::add.Tensor"
  std::string_view name() const { return schemaText.substr(0, schemaText.find('(')); }
  /// "aten::add"
  std::string_view baseName() const { return name().substr(0, name().find('.')); }
  /// "add"
  std::string_view shortName() const { return baseName().substr(baseName().find("::") + 2); }

  const Schema& schema() const { return parsedSchema ? *parsedSchema : parseSchema(); }
  const Schema& parseSchema() const;

  bool has(OperatorTag tag) const { return (tags & tag) != 0; }

  /// Whether it changes its first argument and returns it.
  bool returnsSelf() const;
};

}  // namespace tw
