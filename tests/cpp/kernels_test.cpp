// The kernels on random shapes. The sanitizers see what wasm cannot: a read or a write just past a tensor.

#include <doctest/doctest.h>

#include <random>

#include "ops/arithmetic.h"
#include "ops/attention.h"
#include "ops/convolution.h"
#include "ops/matmul.h"
#include "ops/normalization.h"
#include "ops/packed_layers.h"
#include "ops/pooling.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"
#include "ops/support/narrow_matrix.h"
#include "ops/support/packing.h"

namespace tw {
namespace {

constexpr int kTrials = 60;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

class Draws {
 public:
  Int between(Int least, Int most) { return std::uniform_int_distribution<Int>(least, most)(engine_); }

  /// In an allocation of exactly its size, with no room for alignment to hide an overrun.
  Tensor noise(IntList sizes) {
    const Int count = elementCount(sizes);
    auto* const values = new float[count];
    std::generate_n(values, count, [&] { return std::uniform_real_distribution<float>(-1, 1)(engine_); });
    UniqueVoidPtr owner(values, values, [](void* context) { delete[] static_cast<float*>(context); });
    return {makeRef<Storage>(std::move(owner), count * 4), TensorGeometry(sizes), ScalarType::Float};
  }

  Tensor images(Int channels, Int height, Int width) {
    return ops::permute(noise({2, height, width, channels}), {0, 3, 1, 2});
  }

 private:
  std::mt19937 engine_{1};  // NOLINT(bugprone-random-generator-seed): every run is the same.
};

Tensor wide(const Tensor& tensor) { return castTo(tensor, ScalarType::Double); }

double distance(const Tensor& a, const Tensor& b) { return ops::amax(ops::abs(ops::sub(a, b))).item().toDouble(); }

}  // namespace

TEST_CASE("a matrix product equals the one in double precision") {
  Draws draws;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Int depth = draws.between(0, 21);
    const Tensor left = draws.noise({draws.between(1, 13), depth});
    const Int columns = draws.between(1, 27);
    const Tensor right = trial % 2 == 0 ? draws.noise({depth, columns}) : ops::t(draws.noise({columns, depth}));
    const Tensor bias = draws.noise({columns});
    CHECK(distance(ops::addmm(bias, left, right), ops::addmm(wide(bias), wide(left), wide(right))) < 1e-5);
  }
}

TEST_CASE("leaving out zeros gives the same product") {
  Draws draws;
  for (int trial = 0; trial < kTrials; ++trial) {
    const auto [rows, run, columns] = std::array{toIndex(draws.between(1, trial % 9 == 0 ? 210 : 20)),
                                                 toIndex(4 * draws.between(1, 50)), toIndex(8 * draws.between(1, 14))};
    const Tensor values = draws.noise({rows, 2 * run + 1});
    for (float& value : std::span(values.data<float>(), values.numel()))
      value = std::max(value - 0.1F * static_cast<float>(trial % 12), 0.0F);
    const Tensor panels = draws.noise({2 * run, columns});
    const Tensor bias = draws.noise({columns});
    const Tensor residual = draws.noise({rows, columns});
    const Index runs[] = {run + 1, 0};
    const kernels::RowSource left{values.data<float>(), 2 * run + 1, run, runs};
    const auto into = [&](const Tensor& output) -> kernels::ProductOutput {
      return {output.data<float>(), columns, rows, columns, {nullptr, bias.data<float>(), residual.data<float>(), -1}};
    };
    const Tensor dense = draws.noise({rows, columns});
    const Tensor sparse = draws.noise({rows, columns});
    kernels::multiplyPacked(left, {panels.data<float>(), 2 * run}, into(dense));
    CHECK(kernels::multiplySkippingZeros(left, {panels.data<float>(), 2 * run}, into(sparse)));
    CHECK(distance(sparse, dense) < 2e-5);
    panels.data<float>()[draws.between(0, panels.numel() - 1)] = static_cast<float>(kInfinity);
    CHECK(!kernels::multiplySkippingZeros(left, {panels.data<float>(), 2 * run}, into(sparse)));
  }
}

TEST_CASE("a product with narrow weights equals the one with their values") {
  Draws draws;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Int depth = draws.between(1, trial % 3 == 0 ? 600 : 40);
    const Tensor left = draws.noise({draws.between(1, 13), depth});
    const Tensor weight = draws.noise({draws.between(1, 37) + Int{trial % 2} * 128, depth});
    const Tensor bias = draws.noise({weight.size(0)});
    const int format = trial % kernels::kWeightFormatCount;
    const std::optional<NarrowMatrix> matrix =
        format < 2 ? NarrowMatrix::ofHalves(castTo(weight, format == 0 ? ScalarType::Half : ScalarType::BFloat16))
                   : NarrowMatrix::quantize(weight, static_cast<kernels::WeightFormat>(format));
    REQUIRE(matrix);
    constexpr double kSteps[] = {250, 250, 250, 8, 64};
    // A standardized matrix is rounded in its columns' own units.
    const auto inUnits = [&](const Tensor& values) {
      if (!matrix->columns.defined()) return values;
      return ops::div(ops::sub(values, ops::select(matrix->columns, 0, 0)), ops::select(matrix->columns, 0, 1));
    };
    const double largest = matrix->columns.defined() ? ops::amax(ops::abs(inUnits(weight))).item().toDouble() : 1;
    CHECK(distance(inUnits(matrix->unpack()), inUnits(weight)) <= largest / kSteps[format]);
    // Int7 would round any other input.
    const bool isInt7 = format == static_cast<int>(kernels::WeightFormat::Int7);
    Tensor input = isInt7 ? ops::sign(left) : left;
    if (isInt7 && matrix->columns.defined()) input = ops::div(input, ops::select(matrix->columns, 0, 1));
    const Tensor product = ops::narrow_linear(input, matrix->words, matrix->format, matrix->outputs, depth,
                                              matrix->columns, {}, bias, {}, -kInfinity, kInfinity, 0);
    CHECK(distance(product, ops::linear(wide(input), wide(matrix->unpack()), wide(bias))) < 1e-3);
  }
}

TEST_CASE("a convolution with an epilogue equals the one in double precision") {
  Draws draws;
  for (int trial = 0; trial < kTrials; ++trial) {
    // Depthwise, direct, and with channels enough for Winograd's algorithm to be chosen.
    const bool isDepthwise = trial % 3 == 0;
    const Int groups = isDepthwise ? draws.between(2, 9) : 1;
    const Int size = isDepthwise ? draws.between(1, 7) : 3;
    const Shape stride{draws.between(1, isDepthwise ? 3 : 2)};
    const Shape padding{draws.between(0, 3)};
    const Int channels = trial % 3 == 1 ? 8 : 72;
    const Tensor weight = draws.noise({isDepthwise ? groups : channels, isDepthwise ? 1 : channels - 4, size, size});
    const Tensor input = draws.images(weight.size(1) * groups, size + draws.between(0, 6), size + draws.between(0, 6));
    const Tensor bias = draws.noise({weight.size(0)});
    const ConvolutionShape shape(weight.sizes(), stride, padding, {1}, groups);
    const Shape sizes = shape.outputSizes(input.sizes());
    const Tensor residual = draws.images(sizes[1], sizes[2], sizes[3]);
    const Tensor perChannel = ops::view(wide(bias), {-1, 1, 1});
    const Tensor sums = ops::conv2d(wide(input), wide(weight), {}, stride, padding, {1}, groups);
    const Tensor exact = ops::add(ops::add(ops::mul(sums, perChannel), perChannel), residual);
    CHECK(distance(ops::packed_convolution(input, shape.pack(weight), weight.sizes(), stride, padding, {1}, groups,
                                           bias, bias, residual, -1, kInfinity, 0),
                   ops::maximum(exact, Tensor::wrap(-1))) < 1e-4);
  }
}

TEST_CASE("attention equals its definition") {
  Draws draws;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Tensor query = draws.noise({2, draws.between(1, 25), draws.between(1, 9)});
    const Tensor key = draws.noise({2, draws.between(1, 19), query.size(2)});
    const Tensor mask = draws.noise({query.size(1), key.size(1)});
    const Tensor weights = ops::softmax(ops::add(ops::matmul(wide(query), wide(ops::transpose(key, 1, 2))), mask), -1);
    CHECK(distance(ops::scaled_dot_product_attention(query, key, key, mask, 0, false, 1.0),
                   ops::matmul(weights, wide(key))) < 1e-5);
  }
}

TEST_CASE("the gradient of depthwise weights equals the one in double precision") {
  Draws draws;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Int channels = draws.between(2, 37);
    const Tensor weight = draws.noise({channels, 1, draws.between(1, 5), draws.between(1, 5)});
    const Shape stride{draws.between(1, 3)};
    const Shape padding{draws.between(2, 6)};
    const Tensor input = draws.images(channels, draws.between(1, 9), draws.between(1, 9));
    const Tensor gradient = ops::conv2d(input, weight, {}, stride, padding, {1}, channels);
    const auto gradientIn = [&](ScalarType dtype) {
      return std::get<1>(ops::convolution_backward(castTo(gradient, dtype), castTo(input, dtype), castTo(weight, dtype),
                                                   {}, stride, padding, {1}, false, {0}, channels,
                                                   {false, true, false}));
    };
    CHECK(distance(gradientIn(ScalarType::Float), gradientIn(ScalarType::Double)) < 1e-4);
  }
}

TEST_CASE("row and pooling kernels equal their definitions") {
  Draws draws;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Tensor row = draws.noise({draws.between(2, 40)});
    CHECK(distance(ops::log_softmax(row, 0), ops::log_softmax(wide(row), 0)) < 1e-5);
    CHECK(distance(ops::layer_norm(row, row.sizes(), row, row),
                   ops::layer_norm(wide(row), row.sizes(), wide(row), wide(row))) < 1e-4);
    const Tensor images = draws.images(draws.between(1, 21), 3, 3);
    CHECK(distance(ops::max_pool2d(images, {3}), ops::amax(images, {2, 3}, true)) == 0);
    const Tensor scores = draws.images(draws.between(1, 5), draws.between(4, 30), draws.between(4, 30));
    CHECK(distance(ops::log_softmax(scores, 1), ops::log_softmax(wide(scores), 1)) < 1e-5);
    const auto pool = [stride = draws.between(1, 3)](const Tensor& x) {
      return ops::max_pool2d(x, {3}, {stride}, {1}, {2}, true);
    };
    CHECK(distance(pool(scores), pool(wide(scores))) == 0);
  }
}

}  // namespace tw
