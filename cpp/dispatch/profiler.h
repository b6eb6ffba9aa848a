#pragma once

#include <chrono>

#include "dispatch/dispatcher.h"

namespace tw {

/// Records the operator calls made while it lives. Calls that an operator makes itself count toward that operator.
class Profiler final : Interceptor {
 public:
  struct Event {
    const Operator* op;
    std::vector<Shape> inputShapes;
    double startMicroseconds;
    double microseconds;
    Int allocatedBytes;  ///< Temporaries included.
    Int liveBytes;       ///< Of all tensors, once the call has returned.
  };

  Profiler();
  ~Profiler() override;
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;

  const std::vector<Event>& events() const { return events_; }

 private:
  IValue intercept(const Operator& op, std::span<const IValue> arguments) override;
  double now() const;

  IncludeDispatchKeyGuard guard_{DispatchKey::Profiler};
  Interceptor* outer_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::vector<Event> events_;
};

}  // namespace tw
