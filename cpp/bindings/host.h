#pragma once

// Calls from C++ into JS. js/runtime/calls.ts keeps the functions, and C++ knows them by number.

#include <emscripten/val.h>

#include "core/ivalue.h"

namespace tw::bindings {

/// A JS function threw. JS still has the error, and throws it again once C++ has unwound.
struct HostFailure {};

void setHost(emscripten::val invoke, emscripten::val defer);

IValue callHost(Int function, ListRef<IValue> arguments = {});

/// Has JS call a function once the current call has returned. For destructors, during which JS must not run.
void callHostLater(Int function);

}  // namespace tw::bindings
