#include "bindings/host.h"

#include "bindings/natives.h"
#include "bindings/wire.h"
#include "core/limits.h"

namespace tw::bindings {
namespace {

[[clang::no_destroy]] emscripten::val invokeInHost;
[[clang::no_destroy]] emscripten::val deferInHost;

/// JS hands over a result with a call of its own, while the handles in it are still alive.
[[clang::no_destroy]] IValue reply;

}  // namespace

void setHost(emscripten::val invoke, emscripten::val defer) {
  invokeInHost = std::move(invoke);
  deferInHost = std::move(defer);
}

IValue callHost(Int function, ListRef<IValue> arguments) {
  const NestingGuard guard("calls into JS are");
  writeWire(arguments);
  const bool hasReturned = invokeInHost(static_cast<double>(function)).isTrue();
  IValue result = std::exchange(reply, {});
  if (!hasReturned) throw HostFailure();
  return result;
}

void callHostLater(Int function) { deferInHost(static_cast<double>(function)); }

std::span<const Native> hostNatives() {
  static constexpr Native kNatives[] = {native("Host.reply", [](const IValue& value) { reply = value; })};
  return kNatives;
}

}  // namespace tw::bindings
