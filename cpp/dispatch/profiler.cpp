#include "dispatch/profiler.h"

#include "core/allocator.h"

namespace tw {

Profiler::Profiler() : outer_(exchangeInterceptor(DispatchKey::Profiler, this)) {}

Profiler::~Profiler() { exchangeInterceptor(DispatchKey::Profiler, outer_); }

IValue Profiler::intercept(const Operator& op, std::span<const IValue> arguments) {
  std::vector<Shape> shapes;
  for (const IValue& argument : arguments)
    forEachTensor(argument, [&](const Tensor& tensor) { shapes.emplace_back(tensor.sizes()); });
  const MemoryStats& memory = memoryStats();
  const Int allocatedBefore = memory.allocatedBytes;
  const double start = now();
  IValue result = outer_ ? outer_->intercept(op, arguments) : callOperator(op, arguments);
  events_.push_back(
      {&op, std::move(shapes), start, now() - start, memory.allocatedBytes - allocatedBefore, memory.liveBytes});
  return result;
}

double Profiler::now() const {
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start_).count();
}

}  // namespace tw
