#include "ops/support/pointwise.h"

#include "kernels/parallel.h"
#include "ops/support/cast.h"
#include "ops/support/strided_loop.h"

namespace tw {
namespace {

constexpr std::size_t kMaxInputs = StridedLoop::kMaxOperands - 1;

/// About how many multiply-adds an element is worth, memory traffic included.
constexpr double kElementCost = 6;

/// The dtypes of one call.
struct Plan {
  ScalarType common;
  ScalarType wide;
  ScalarType result;
  PointwiseLoops::Loop loop;

  bool mayThrow() const { return wide == ScalarType::Long; }
};

Plan makePlan(ScalarType common, const PointwiseLoops& loops) {
  if ((loops.domain & kIntegersAsFloats) != 0) common = floatingTypeOf(common);
  const bool isInDomain =
      (loops.domain >> static_cast<int>(categoryOf(common)) & 1) != 0 && common != ScalarType::UInt64;
  TW_CHECK_AS(NotSupported, isInDomain, "{} is not supported", common);
  Plan plan{common, ScalarType::Float, common, loops.float32};
  if (isIntegral(common)) {
    plan = {common, ScalarType::Long, common, loops.int64};
  } else if (isComplex(common)) {
    plan = {common, ScalarType::ComplexDouble, common, loops.complex128};
  } else if (common == ScalarType::Double || !loops.float32.function) {
    plan = {common, ScalarType::Double, common, loops.float64};
  }
  if (plan.loop.result == ScalarType::Bool) {
    plan.result = ScalarType::Bool;
  } else if (plan.loop.result != plan.wide) {
    plan.result = isComplex(common) ? realTypeOf(common) : complexTypeOf(common);
  }
  return plan;
}

/// Whether an input must be rounded to the common dtype on its way to the wide one. In 16-bit arithmetic, PyTorch
/// keeps the precision of a plain number.
bool needsRounding(const Tensor& input, const Plan& plan) {
  if (plan.common == plan.wide || input.dtype() == plan.common || input.dtype() == ScalarType::Bool) return false;
  return !input.isWrappedNumber() || isIntegral(plan.common) || plan.result == ScalarType::Bool;
}

/// The result's dimensions lie in memory as those of its first largest input do.
Tensor allocateResult(ListRef<const Tensor*> inputs, IntList sizes, ScalarType dtype) {
  const Tensor& largest = **std::ranges::max_element(inputs, {}, [](const Tensor* input) { return input->numel(); });
  if (largest.isContiguous() || largest.sizes().size() != sizes.size()) return Tensor::empty(sizes, dtype);
  return Tensor::empty({sizes, stridesInOrder(sizes, largest.geometry().memoryOrder())}, dtype);
}

/// The commonest small call, for which planning would cost more than the work.
bool areAlikeFloats(ListRef<const Tensor*> inputs) {
  constexpr Int kMostElements = 4096;
  const TensorGeometry& first = inputs[0]->geometry();
  if (first.numel() > kMostElements || first.storageOffset() != 0 || BackendGuard::isMeta()) return false;
  return std::ranges::all_of(inputs, [&](const Tensor* input) {
    return input->dtype() == ScalarType::Float && input->isContiguous() && input->sizes() == first.sizes();
  });
}

/// The operands are the result, then the inputs.
void runContiguous(ListRef<const Tensor*> operands, const Plan& plan, const void* functor) {
  const Index inputSize = toIndex(itemSizeOf(plan.wide));
  const Index resultSize = toIndex(itemSizeOf(plan.loop.result));
  const auto runRange = [&](Index begin, Index end, int) {
    const std::byte* inputs[kMaxInputs];
    for (std::size_t i = 1; i < operands.size(); ++i) inputs[i - 1] = operands[i]->bytes() + begin * inputSize;
    plan.loop.function(functor, operands[0]->bytes() + begin * resultSize, inputs, end - begin);
  };
  const Index count = toIndex(operands[0]->numel());
  plan.mayThrow() ? runRange(0, count, 0) : kernels::parallelFor(count, kElementCost, runRange);
}

/// Operands that are not contiguous runs of the loop's types pass through buffers, a chunk at a time. A chunk holds
/// several rows of a short axis. Without one, each element counts as a row.
void runBuffered(ListRef<const Tensor*> operands, const Plan& plan, const void* functor) {
  static_assert(StridedLoop::kLongestShortAxis <= kCastChunk);
  StridedLoop loop(operands);
  const StridedLoop::Axis inner = loop.takeShortAxis();
  const Index columns = toIndex(inner.size);
  const Index chunkRows = kCastChunk / columns;
  const Index inputSize = toIndex(itemSizeOf(plan.wide));
  const Index resultSize = toIndex(itemSizeOf(plan.loop.result));
  CastFunction casts[StridedLoop::kMaxOperands] = {};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const ScalarType own = operands[i]->dtype();
    const ScalarType wanted = i == 0 ? plan.loop.result : plan.wide;
    const Index size = i == 0 ? resultSize : inputSize;
    const bool isOneRun = (columns == 1 || inner.strides[i] == size) && loop.axes()[0].strides[i] == columns * size;
    if (own != wanted || !isOneRun) casts[i] = i == 0 ? findCast(wanted, own) : findCast(own, wanted);
  }
  const auto runRows = [&](std::byte* const* pointers, const Index* strides, Index count) {
    CastBuffer buffers[StridedLoop::kMaxOperands];
    const std::byte* inputs[kMaxInputs];
    for (Index done = 0; done < count; done += chunkRows) {
      const Index rows = std::min(chunkRows, count - done);
      const auto own = [&](std::size_t i) {
        return Grid{pointers[i] + done * strides[i], strides[i], inner.strides[i]};
      };
      const auto buffer = [&](std::size_t i, Index size) { return Grid{buffers[i].bytes, columns * size, size}; };
      for (std::size_t i = 1; i < operands.size(); ++i) {
        // A broadcast row is spread over its buffer only once.
        if (casts[i] && (strides[i] != 0 || done == 0)) castGrid(casts[i], own(i), buffer(i, inputSize), rows, columns);
        inputs[i - 1] = casts[i] ? buffers[i].bytes : own(i).data;
      }
      plan.loop.function(functor, casts[0] ? buffers[0].bytes : own(0).data, inputs, rows * columns);
      if (casts[0]) castGrid(casts[0], buffer(0, resultSize), own(0), rows, columns);
    }
  };
  plan.mayThrow() ? loop.run(runRows) : loop.runInParallel(kElementCost * static_cast<double>(columns), runRows);
}

}  // namespace

Tensor runPointwise(Out out, ListRef<const Tensor*> inputs, ScalarType common, const PointwiseLoops& loops,
                    const void* functor) {
  if (!out.tensor && common == ScalarType::Undefined && loops.float32.function && areAlikeFloats(inputs)) {
    Tensor result = Tensor::empty(inputs[0]->geometry(), loops.float32.result);
    const std::byte* values[kMaxInputs];
    for (std::size_t i = 0; i < inputs.size(); ++i) values[i] = inputs[i]->bytes();
    loops.float32.function(functor, result.bytes(), values, toIndex(result.numel()));
    return result;
  }

  const Plan plan = makePlan(common == ScalarType::Undefined ? resultType(inputs) : common, loops);
  Shape sizes(inputs[0]->sizes());
  for (const Tensor* input : inputs.subspan(1)) {
    if (input->sizes() != IntList(sizes)) sizes = broadcastSizes(sizes, input->sizes());
  }
  if (out.tensor) checkDestination(*out.tensor, sizes, plan.result);
  // A result is written straight into `out` only if no second conversion lies between them.
  const bool writesOut = out.tensor && out.tensor->dtype() == plan.result;
  Tensor result = writesOut ? *out.tensor : allocateResult(inputs, sizes, plan.result);

  if (result.hasValues()) {
    Tensor prepared[kMaxInputs];
    SmallVector<const Tensor*, StridedLoop::kMaxOperands> operands{&result};
    bool isContiguous = result.isContiguous() && plan.result == plan.loop.result;
    for (const Tensor* input : inputs) {
      Tensor& operand = prepared[operands.size() - 1];
      operand = needsRounding(*input, plan) ? copyOf(*input, plan.common) : *input;
      if (writesOut) operand = safeFrom(result, operand);
      isContiguous &= operand.isContiguous() && operand.numel() == result.numel() && operand.dtype() == plan.wide;
      operands.push_back(&operand);
    }
    (isContiguous ? runContiguous : runBuffered)(operands, plan, functor);
  }
  if (!out.tensor || writesOut) return result;
  copyInto(*out.tensor, result);
  return *out.tensor;
}

}  // namespace tw
