#pragma once

#include "core/dict.h"
#include "formats/torchscript/syntax.h"
#include "kernels/function_ref.h"

namespace tw::script {

/// A module, or an object of another class in the archive.
struct Instance final : Object {
  explicit Instance(const Class& type) : type(type) {}

  /// Throws for any other value.
  static Instance& from(const IValue& value);

  /// Throws if it is missing.
  const IValue& get(const IValue& name) const;

  bool isModule() const { return type.kind == Class::Kind::Module; }
  std::string_view className() const override { return type.name; }

  const Class& type;
  Ref<Dict> attributes = Dict::create();
  bool holdsWeights = false;  ///< Whether it or a submodule had a matrix or a filter when it was loaded.
};

/// Throws if it is missing.
const Function& methodOf(const Class& type, std::string_view name);

/// The member that has this name or this value.
IValue enumMember(const Class& type, const IValue& nameOrValue, bool isName);

/// An attribute of an instance, or a field of a named tuple.
IValue attributeOf(const IValue& owner, const IValue& name);

using TensorMap = FunctionRef<IValue(const Tensor&)>;

/// A copy of the containers in a value, in which each instance has become a dict of its attributes.
IValue withoutInstances(const IValue& value, TensorMap mapTensor = std::identity());

}  // namespace tw::script
