#pragma once

// The functions and classes in a pickle that are understood. Each rebuilder gives nothing for a name that is not its
// own. A list, a dict or an object that it gives must be a new one, which is how the unpickler keeps track of cycles.

#include "formats/python_object.h"

namespace tw {

/// A call that a pickle asks for.
struct PickledCall {
  bool is(std::string_view known, std::size_t leastArguments) const {
    return name == known && arguments.size() >= leastArguments;
  }

  std::string_view name;
  std::span<const IValue> arguments;
};

/// Containers, bytes and numbers of Python's standard library.
std::optional<IValue> rebuildStandardValue(const PickledCall& call);

/// Tensors of all kinds, sizes and devices. A storage must have come as a tensor with one dimension.
std::optional<IValue> rebuildTorchValue(const PickledCall& call);

/// A NumPy scalar as a number, and an array as a tensor.
std::optional<IValue> rebuildNumpyValue(const PickledCall& call);

/// Most arrays are made empty, and can be rebuilt only once they have their state.
std::optional<IValue> rebuildNumpyArray(const PythonObject& object);

/// The dtype of the elements of "torch.FloatStorage" and its like.
ScalarType dtypeOfStorageClass(std::string_view name);

}  // namespace tw
