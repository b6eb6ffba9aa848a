#pragma once

#include "formats/python_object.h"
#include "kernels/function_ref.h"

namespace tw {

/// The values of a pickle. They may be circular, and are then emptied when this ends, since counting their references
/// would never free them. Values that are not circular may outlive it.
struct Pickle final : Object {
  ~Pickle() override;

  std::string_view className() const override { return "Pickle"; }

  IValue root;
  std::size_t byteCount = 0;
  std::vector<IValue> circular;  ///< At least one container of every cycle.
};

/// The bytes ended before the pickle did.
struct PickleEnded final : Error {
  PickleEnded() : Error(ErrorKind::Format, "the file is cut short: its pickle ends too early") {}
};

/// Gives the value that a persistent id stands for. A list or a dict that it gives must be a new one.
using PersistentLoader = FunctionRef<IValue(const IValue& id)>;

/// Reads the pickle at the start of `bytes`, of protocol 2 to 5. It is read as data: a name in it is looked up among
/// the rebuilders in rebuilders.h, any other gives a PythonObject, and nothing is imported or called.
Ref<Pickle> readPickle(std::string_view bytes, PersistentLoader loadPersistent);

}  // namespace tw
