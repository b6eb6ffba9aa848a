#pragma once

// The one buffer through which values cross between C++ and JS. js/runtime/wire.ts is its other end.
// A value is a 32-bit tag and a 32-bit word, then any payload or elements, all aligned to 8 bytes. A message is read
// to its end before anything else runs, so calls in both directions can nest.

#include "dispatch/schema.h"

namespace tw::bindings {

enum class WireTag : std::uint8_t {
  None,
  Bool,
  Int32,
  Int64,    ///< Then 8 bytes.
  Double,   ///< Then 8 bytes.
  Complex,  ///< Then 16 bytes.
  Dtype,
  Handle,  ///< Toward JS, always a tensor.
  String,  ///< The word counts bytes, of UTF-8 here.
  Bytes,
  List,   ///< The word counts elements.
  Tuple,  ///< Its field names, or None, come before its elements.
  Dict,   ///< The word counts pairs.
};

/// JS reads these two fields from the heap before each use.
struct WireBuffer {
  std::byte* data = nullptr;
  std::size_t capacity = 0;
};

inline constinit WireBuffer wire;

/// Keeps the contents. False if there is no memory.
bool reserveWire(std::size_t capacity) noexcept;

void readWire(std::size_t count, Arguments& values);

/// Makes a handle for each tensor, or none if it throws.
void writeWire(const IValue& value);

/// A list of the kind and the message, cut to fit. It needs no memory, so it can report that there is none.
void writeWireError(ErrorKind kind, std::string_view message) noexcept;

}  // namespace tw::bindings
