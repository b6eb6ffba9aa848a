// All that the wasm module exports. See js/runtime/module.ts for the other side.

#include <emscripten/bind.h>

#include "autograd/history.h"
#include "autograd/recording.h"
#include "bindings/handles.h"
#include "bindings/host.h"
#include "bindings/modes.h"
#include "bindings/natives.h"
#include "bindings/wire.h"
#include "dispatch/binding.h"
#include "ops/support/runners.h"

namespace tw::bindings {
namespace {

/// What a call returns, unless it returns the handle of its result.
enum Outcome : std::int8_t { kOnWire = 0, kFirstArgument = -1, kErrorOnWire = -2, kHostFailed = -3 };

/// No exception leaves the module.
template <typename Call>
int guarded(Call call) noexcept {
  try {
    return call();
  } catch (const HostFailure&) {
    return kHostFailed;
  } catch (const Error& error) {
    writeWireError(error.kind(), error.what());
  } catch (const std::bad_alloc&) {
    writeWireError(ErrorKind::OutOfMemory, "cannot allocate working memory");
  } catch (const std::length_error&) {
    writeWireError(ErrorKind::OutOfMemory, "cannot allocate a list that is larger than the address space");
  } catch (const std::exception& error) {
    writeWireError(ErrorKind::Runtime, error.what());
  }
  return kErrorOnWire;
}

int deliver(IValue result, bool asHandle) {
  if (asHandle || result.isTensor()) return handles.add(std::move(result));
  writeWire(result);
  return kOnWire;
}

/// Factories take this option besides those of their schemas, as they do in Python. None if it is not given.
IValue takeRequiresGrad(IValue& keywords) {
  const Ref<Dict> given = keywords.toDict();
  const auto isIt = [](const Dict::Entry& entry) {
    return entry.first.isString() && entry.first.toString() == "requiresGrad";
  };
  const auto found = std::ranges::find_if(given->entries(), isIt);
  if (found == given->entries().end()) return {};
  const Ref<Dict> others = Dict::create();
  for (const Dict::Entry& entry : given->entries()) {
    if (!isIt(entry)) others->set(entry.first, entry.second);
  }
  keywords = others;
  return found->second;
}

/// `overloads` is from the native "Operator.find". A last argument that is a dict holds keyword arguments.
int callOverloads(std::uintptr_t overloads, std::size_t count) {
  return guarded([&]() -> int {
    Arguments given;
    readWire(count, given);
    const bool hasKeywords = count > 0 && given.back().isDict();
    const IValue requiresGrad = hasKeywords ? takeRequiresGrad(given.back()) : IValue();
    Arguments arguments;
    const Operator& op =
        bindCall(*pointerAt<const Overloads*>(overloads), std::span(given).first(count - (hasKeywords ? 1 : 0)),
                 hasKeywords ? given.back().toDict().get() : nullptr, arguments);
    TW_CHECK_AS(Type, requiresGrad.isNone() || op.schema().positionOf("pin_memory"),
                "{}: there is no option 'requiresGrad'", op.shortName());
    IValue result = callFromJs(op, arguments);
    if (!requiresGrad.isNone() && requiresGrad.toBool()) autograd::setRequiresGrad(result.toTensor(), true);
    if (op.returnsSelf() && count > 0 && result.identity() == given[0].identity()) return kFirstArgument;
    return deliver(std::move(result), false);
  });
}

int callNative(std::uintptr_t address, std::size_t count, bool asHandle) {
  return guarded([&] {
    const Native& native = *pointerAt<const Native*>(address);
    Arguments arguments;
    readWire(count, arguments);
    TW_CHECK_AS(Type, count == native.arity, "{} takes {} arguments, but got {}", native.name, native.arity, count);
    SmallVector<const IValue*, 8> values;
    for (const IValue& argument : arguments) values.push_back(&argument);
    return deliver(native.call(values.data()), asHandle);
  });
}

/// Zero if there is none.
std::uintptr_t findNative(const std::string& name) {
  for (const auto list : {tensorNatives, autogradNatives, memoryNatives, programNatives, traceNatives, dispatchNatives,
                          hostNatives, threadNatives, pointerNatives, typeMetaNatives, keySetNatives, geometryNatives,
                          tupleNatives, fileNatives, scriptNatives}) {
    const auto found = std::ranges::find(list(), name, &Native::name);
    if (found != list().end()) return addressOf(&*found);
  }
  return 0;
}

/// Puts a tensor's dtype, address and element count on the wire as three words, unless its values lie in no single
/// run. Small inputs and outputs would spend most of their time on a general call.
bool locateValues(int handle) {
  const Tensor& tensor = handles.at(handle).toTensor();
  if (!tensor.isContiguous() || tensor.isMeta()) return false;
  const std::uint32_t words[] = {static_cast<std::uint32_t>(tensor.dtype()),
                                 static_cast<std::uint32_t>(addressOf(tensor.bytes())),
                                 static_cast<std::uint32_t>(tensor.numel())};
  std::memcpy(wire.data, words, sizeof words);
  return true;
}

void release(int handle) { handles.release(handle); }

/// Gives the address of the wire's description.
std::uintptr_t start(emscripten::val invoke, emscripten::val defer) {
  constexpr std::size_t kInitialWireBytes = 64 * std::size_t{1024};
  setHost(std::move(invoke), std::move(defer));
  reserveWire(kInitialWireBytes);
  ops::registerAll();
  autograd::install();
  return addressOf(&wire);
}

}  // namespace
}  // namespace tw::bindings

EMSCRIPTEN_BINDINGS(torch_wasm) {
  using namespace tw::bindings;
  emscripten::function("start", start);
  emscripten::function("findNative", findNative);
  emscripten::function("callNative", callNative);
  emscripten::function("callOverloads", callOverloads);
  emscripten::function("locateValues", locateValues);
  emscripten::function("release", release);
  emscripten::function("reserveWire", reserveWire);
}
