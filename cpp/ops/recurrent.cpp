#include "ops/recurrent.h"

#include "core/tensor_arg.h"
#include "ops/activation.h"
#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/creation.h"
#include "ops/dropout.h"
#include "ops/elementary.h"
#include "ops/indexing.h"
#include "ops/joining.h"
#include "ops/matmul.h"
#include "ops/reshaping.h"
#include "ops/scattering.h"
#include "ops/slicing.h"
#include "ops/support/integers.h"
#include "ops/support/shapes.h"

namespace tw::impl {
namespace {

using TensorPair = std::tuple<Tensor, Tensor>;
using TensorTriple = std::tuple<Tensor, Tensor, Tensor>;

enum class Kind : std::uint8_t { Tanh, Relu, Gru, Lstm };

/// The hidden state, and for an LSTM also its memory.
using State = SmallVector<Tensor, 2>;

struct Cell {
  Kind kind;
  Tensor inputWeight;
  Tensor hiddenWeight;
  Tensor inputBias;
  Tensor hiddenBias;
  Tensor projection;

  /// Operators broadcast, so they would let some wrong shapes through.
  void check(const State& state, Int batch) const {
    TW_CHECK(state.size() == (kind == Kind::Lstm ? 2 : 1), "an LSTM's state is two tensors, but got {}", state.size());
    for (const Tensor& part : state) {
      checkDim(TensorArg(part, "hx", 0), 2);
      checkSize(TensorArg(part, "hx", 0), 0, batch);
    }
    const Int gates = kind == Kind::Lstm ? 4 : kind == Kind::Gru ? 3 : 1;  // NOLINT(*-nested-conditional-operator)
    const Int units = state.back().size(1);
    checkSize(TensorArg(inputWeight, "w_ih", 0), {gates * units, inputWeight.size(-1)});
    checkSize(TensorArg(hiddenWeight, "w_hh", 0), {gates * units, projection.defined() ? state[0].size(1) : units});
    if (projection.defined()) checkSize(TensorArg(projection, "w_hr", 0), {state[0].size(1), units});
  }

  /// The part of the gates that needs no state, so that one product serves a whole sequence.
  Tensor prepare(const Tensor& input) const { return ops::linear(input, inputWeight, inputBias); }

  State step(const Tensor& prepared, const State& state) const {
    const Tensor recurrent = ops::linear(state[0], hiddenWeight, hiddenBias);
    const Int units = state.back().size(1);
    const auto gate = [&](const Tensor& gates, Int first, Int count = 1) {
      return ops::narrow(gates, 1, first * units, count * units);
    };
    if (kind == Kind::Gru) {
      const Tensor resetAndUpdate = ops::sigmoid(ops::add(gate(prepared, 0, 2), gate(recurrent, 0, 2)));
      const Tensor candidate = ops::tanh(ops::addcmul(gate(prepared, 2), gate(resetAndUpdate, 0), gate(recurrent, 2)));
      return {ops::addcmul(candidate, ops::sub(state[0], candidate), gate(resetAndUpdate, 1))};
    }
    const Tensor gates = ops::add(prepared, recurrent);
    if (kind != Kind::Lstm) return {kind == Kind::Tanh ? ops::tanh(gates) : ops::relu(gates)};
    const Tensor openings = ops::sigmoid(gates);
    const Tensor memory =
        ops::addcmul(ops::mul(gate(openings, 1), state[1]), gate(openings, 0), ops::tanh(gate(gates, 2)));
    const Tensor hidden = ops::mul(gate(openings, 3), ops::tanh(memory));
    return {projection.defined() ? ops::linear(hidden, projection) : hidden, memory};
  }

  State run(const Tensor& input, const State& state) const {
    checkDim(TensorArg(input, "input", 1), 2);
    check(state, input.size(0));
    return step(prepare(input), state);
  }

  /// Over packed data. It advances `state`, whose last rows rest during the steps that their sequences lack.
  Tensor scan(const Tensor& data, IntList batchSizes, State& state, bool isReversed) const {
    const Int batch = batchSizes[0];
    check(state, batch);
    const std::vector<Tensor> prepared = ops::split_with_sizes(prepare(data), batchSizes, 0);
    std::vector<Tensor> outputs(prepared.size());
    for (std::size_t i = 0; i < prepared.size(); ++i) {
      const std::size_t time = isReversed ? prepared.size() - 1 - i : i;
      const Int active = batchSizes[time];
      State current = state;
      for (Tensor& part : current) part = ops::narrow(part, 0, 0, active);
      const State next = step(prepared[time], current);
      outputs[time] = next[0];
      for (std::size_t j = 0; j < state.size(); ++j)
        state[j] = active == batch ? next[j] : ops::cat({next[j], ops::slice(state[j], 0, active)});
    }
    return ops::cat(outputs);
  }
};

/// A batch of sequences is packed step after step, longest sequence first, and this says how many each step has.
Shape checkedCounts(const TensorArg& arg) {
  checkDim(arg, 1);
  Shape counts = integersOf(arg);
  TW_CHECK(!counts.empty() && counts.back() > 0 && std::ranges::is_sorted(counts, std::greater()),
           "expected {} to be positive and in falling order, but got {}", arg, counts);
  return counts;
}

/// Turns the lengths of sequences into the batch sizes of steps, or the other way.
Tensor conjugateCounts(IntList counts) {
  Tensor result = Tensor::empty({counts[0]}, ScalarType::Long);
  for (Index i = 0, above = std::ssize(counts); result.hasValues() && i < counts[0]; ++i) {
    while (counts[above - 1] <= i) --above;
    result.data<Int>()[i] = above;
  }
  return result;
}

struct Network {
  Kind kind;
  TensorList initial;
  TensorList parameters;
  bool hasBiases;
  Int layers;
  double dropout;
  bool training;
  bool isBidirectional;

  /// Gives the output, the last hidden states and, of an LSTM, the last memories.
  TensorTriple runPacked(Tensor data, IntList batchSizes) const {
    checkDim(TensorArg(data, "data", 1), 2);
    const Int directions = isBidirectional ? 2 : 1;
    const Int cells = checkedMultiply(layers, directions);
    TW_CHECK(cells > 0 && !initial.empty(), "there must be a layer and a state");
    for (const Tensor& part : initial) {
      checkDim(TensorArg(part, "hx", 0), 3);
      checkSize(TensorArg(part, "hx", 0), 0, cells);
    }
    const bool projects = initial[0].size(2) != initial.back().size(2);
    const Int each = 2 + (hasBiases ? 2 : 0) + (projects ? 1 : 0);
    TW_CHECK(std::ssize(parameters) == checkedMultiply(cells, each), "expected {} parameters, but got {}", cells * each,
             parameters.size());

    std::vector<Tensor> finals[2];
    for (Int layer = 0; layer < layers; ++layer) {
      if (layer > 0 && training && dropout != 0) data = ops::dropout(data, dropout, true);
      std::vector<Tensor> outputs;
      for (Int index = layer * directions; index < (layer + 1) * directions; ++index) {
        const Tensor* const own = &parameters[index * each];
        const Tensor none;
        const Cell cell{kind,
                        own[0],
                        own[1],
                        hasBiases ? own[2] : none,
                        hasBiases ? own[3] : none,
                        projects ? own[each - 1] : none};
        State state;
        for (const Tensor& part : initial) state.push_back(ops::select(part, 0, index));
        outputs.push_back(cell.scan(data, batchSizes, state, index % directions == 1));
        for (std::size_t i = 0; i < state.size(); ++i) finals[i].push_back(state[i]);
      }
      data = isBidirectional ? ops::cat(outputs, 1) : outputs[0];
    }
    return {data, ops::stack(finals[0]), kind == Kind::Lstm ? ops::stack(finals[1]) : Tensor()};
  }

  TensorTriple run(const Tensor& data, const Tensor& batchSizes) const {
    return runPacked(data, checkedCounts({batchSizes, "batch_sizes", 2}));
  }

  TensorTriple run(const Tensor& input, bool isBatchFirst) const {
    checkDim(TensorArg(input, "input", 1), 3);
    const Tensor steps = isBatchFirst ? ops::transpose(input, 0, 1) : input;
    TW_CHECK(steps.size(0) > 0 && steps.size(0) < Int{1} << 27, "cannot run a sequence of {} steps", steps.size(0));
    auto [output, hidden, memory] = runPacked(ops::flatten(steps, 0, 1), Shape(steps.size(0), steps.size(1)));
    output = ops::unflatten(output, 0, steps.sizes().first(2));
    return {isBatchFirst ? ops::transpose(output, 0, 1) : output, hidden, memory};
  }
};

TensorPair withoutMemory(const TensorTriple& results) { return {std::get<0>(results), std::get<1>(results)}; }

/// The rows of (steps * batch, ...) that packed data keeps.
Tensor packedRows(const Tensor& batchSizes, Int batch) {
  const Tensor isKept = ops::lt(ops::arange(batch), ops::unsqueeze(batchSizes, 1));
  return ops::flatten(ops::nonzero(ops::flatten(isKept)));
}

}  // namespace

TensorTriple lstm(const Tensor& input, TensorList state, TensorList parameters, bool hasBiases, Int layers,
                  double dropout, bool training, bool isBidirectional, bool isBatchFirst) {
  return Network{Kind::Lstm, state, parameters, hasBiases, layers, dropout, training, isBidirectional}.run(
      input, isBatchFirst);
}

TensorTriple lstm(const Tensor& data, const Tensor& batchSizes, TensorList state, TensorList parameters, bool hasBiases,
                  Int layers, double dropout, bool training, bool isBidirectional) {
  return Network{Kind::Lstm, state, parameters, hasBiases, layers, dropout, training, isBidirectional}.run(data,
                                                                                                           batchSizes);
}

TensorPair lstm_cell(const Tensor& input, TensorList state, const Tensor& inputWeight, const Tensor& hiddenWeight,
                     const Tensor& inputBias, const Tensor& hiddenBias) {
  const State next = Cell{Kind::Lstm, inputWeight, hiddenWeight, inputBias, hiddenBias}.run(input, State(state));
  return {next[0], next[1]};
}

TensorPair gru(const Tensor& input, const Tensor& state, TensorList parameters, bool hasBiases, Int layers,
               double dropout, bool training, bool isBidirectional, bool isBatchFirst) {
  return withoutMemory(
      Network{Kind::Gru, {state}, parameters, hasBiases, layers, dropout, training, isBidirectional}.run(input,
                                                                                                         isBatchFirst));
}

TensorPair gru(const Tensor& data, const Tensor& batchSizes, const Tensor& state, TensorList parameters, bool hasBiases,
               Int layers, double dropout, bool training, bool isBidirectional) {
  return withoutMemory(
      Network{Kind::Gru, {state}, parameters, hasBiases, layers, dropout, training, isBidirectional}.run(data,
                                                                                                         batchSizes));
}

Tensor gru_cell(const Tensor& input, const Tensor& state, const Tensor& inputWeight, const Tensor& hiddenWeight,
                const Tensor& inputBias, const Tensor& hiddenBias) {
  return Cell{Kind::Gru, inputWeight, hiddenWeight, inputBias, hiddenBias}.run(input, {state})[0];
}

TensorPair rnn_tanh(const Tensor& input, const Tensor& state, TensorList parameters, bool hasBiases, Int layers,
                    double dropout, bool training, bool isBidirectional, bool isBatchFirst) {
  return withoutMemory(
      Network{Kind::Tanh, {state}, parameters, hasBiases, layers, dropout, training, isBidirectional}.run(
          input, isBatchFirst));
}

TensorPair rnn_tanh(const Tensor& data, const Tensor& batchSizes, const Tensor& state, TensorList parameters,
                    bool hasBiases, Int layers, double dropout, bool training, bool isBidirectional) {
  return withoutMemory(
      Network{Kind::Tanh, {state}, parameters, hasBiases, layers, dropout, training, isBidirectional}.run(data,
                                                                                                          batchSizes));
}

Tensor rnn_tanh_cell(const Tensor& input, const Tensor& state, const Tensor& inputWeight, const Tensor& hiddenWeight,
                     const Tensor& inputBias, const Tensor& hiddenBias) {
  return Cell{Kind::Tanh, inputWeight, hiddenWeight, inputBias, hiddenBias}.run(input, {state})[0];
}

TensorPair rnn_relu(const Tensor& input, const Tensor& state, TensorList parameters, bool hasBiases, Int layers,
                    double dropout, bool training, bool isBidirectional, bool isBatchFirst) {
  return withoutMemory(
      Network{Kind::Relu, {state}, parameters, hasBiases, layers, dropout, training, isBidirectional}.run(
          input, isBatchFirst));
}

TensorPair rnn_relu(const Tensor& data, const Tensor& batchSizes, const Tensor& state, TensorList parameters,
                    bool hasBiases, Int layers, double dropout, bool training, bool isBidirectional) {
  return withoutMemory(
      Network{Kind::Relu, {state}, parameters, hasBiases, layers, dropout, training, isBidirectional}.run(data,
                                                                                                          batchSizes));
}

Tensor rnn_relu_cell(const Tensor& input, const Tensor& state, const Tensor& inputWeight, const Tensor& hiddenWeight,
                     const Tensor& inputBias, const Tensor& hiddenBias) {
  return Cell{Kind::Relu, inputWeight, hiddenWeight, inputBias, hiddenBias}.run(input, {state})[0];
}

TensorPair internal_pack_padded_sequence(const Tensor& input, const Tensor& lengths, bool isBatchFirst) {
  checkDimRange(TensorArg(input, "input", 1), 2, kMaxDimensions);
  const Tensor steps = isBatchFirst ? ops::transpose(input, 0, 1) : input;
  const Shape counts = checkedCounts({lengths, "lengths", 2});
  TW_CHECK(std::ssize(counts) == steps.size(1) && counts[0] <= steps.size(0), "the lengths {} do not fit {}", counts,
           input);
  const Tensor batchSizes = conjugateCounts(counts);
  return {ops::index_select(ops::flatten(steps, 0, 1), 0, packedRows(batchSizes, steps.size(1))), batchSizes};
}

TensorPair internal_pad_packed_sequence(const Tensor& data, const Tensor& batchSizes, bool isBatchFirst,
                                        const Scalar& padding, Int totalLength) {
  const Shape counts = checkedCounts({batchSizes, "batch_sizes", 2});
  TW_CHECK(totalLength <= 0 || totalLength >= std::ssize(counts), "a sequence is longer than {}", totalLength);
  const Int steps = std::max<Int>(totalLength, std::ssize(counts));
  const Tensor filler = ops::full(withSize(data.sizes(), 0, checkedMultiply(steps, counts[0])), padding, data.dtype());
  const Tensor padded =
      ops::unflatten(ops::index_copy(filler, 0, packedRows(batchSizes, counts[0]), data), 0, {steps, -1});
  return {isBatchFirst ? ops::transpose(padded, 0, 1) : padded, conjugateCounts(counts)};
}

}  // namespace tw::impl
