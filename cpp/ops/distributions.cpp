// Draws from the named distributions, other than the uniform and the normal one.

#include "ops/distributions.h"

#include <cmath>
#include <numbers>

#include "core/tensor_arg.h"
#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/conversion.h"
#include "ops/creation.h"
#include "ops/random.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/sorting.h"
#include "ops/support/copy.h"
#include "ops/support/generator.h"

namespace tw::impl {
namespace {

/// False if any element is NaN.
bool liesWithin(const Tensor& values, double least, double most) {
  return !values.hasValues() ||
         (ops::min(values).item().toDouble() >= least && ops::max(values).item().toDouble() <= most);
}

void checkScale(const Tensor& self, std::string_view name, double scale) {
  checkFloating({self, "self", 0});
  TW_CHECK(scale > 0, "'{}' must be positive, but got {}", name, scale);
}

/// Knuth's product of uniform numbers for a low rate, and Hörmann's transformed rejection (PTRS) for a high one.
double drawPoisson(Generator& generator, double rate) {
  if (rate == 0) return 0;
  if (rate < 10) {
    const double limit = std::exp(-rate);
    int count = 0;
    auto product = generator.uniform<double>();
    for (; product > limit; ++count) product *= generator.uniform<double>();
    return count;
  }
  const double b = 0.931 + 2.53 * std::sqrt(rate);
  const double a = -0.059 + 0.02483 * b;
  const double inverseAlpha = 1.1239 + 1.1328 / (b - 3.4);
  const double squeeze = 0.9277 - 3.6224 / (b - 2);
  while (true) {
    const double u = generator.uniform<double>() - 0.5;
    const auto v = generator.uniform<double>();
    const double margin = 0.5 - std::abs(u);
    const double count = std::floor((2 * a / margin + b) * u + rate + 0.43);
    if (margin >= 0.07 && v <= squeeze) return count;
    if (count < 0 || (margin < 0.013 && v > margin)) continue;
    const double logHeight = std::log(v * inverseAlpha / (a / (margin * margin) + b));
    if (logHeight <= count * std::log(rate) - rate - std::lgamma(count + 1)) return count;
  }
}

/// Inverts each row's distribution function, which is made in place of its weights.
template <typename T>
void drawCategories(const Tensor& weights, const Tensor& positions) {
  Generator& generator = Generator::shared();
  const Index categories = toIndex(weights.size(-1));
  const Index samples = toIndex(positions.size(-1));
  Int* position = positions.data<Int>();
  T* const end = weights.data<T>() + weights.numel();
  for (T* row = weights.data<T>(); row != end; row += categories) {
    for (Index i = 1; i < categories; ++i) row[i] += row[i - 1];
    for (Index i = 0; i < categories; ++i) row[i] /= row[categories - 1];
    for (Index i = 0; i < samples; ++i)
      *position++ = std::lower_bound(row, row + categories - 1, generator.uniform<double>()) - row;
  }
}

}  // namespace

Tensor bernoulli(const Tensor& self) { return bernoulli_(Tensor::empty(self.sizes(), self.dtype()), self); }

Tensor bernoulli(const Tensor& self, double p) { return bernoulli_(Tensor::empty(self.sizes(), self.dtype()), p); }

Tensor bernoulli(const Tensor& self, const Tensor& p) { return bernoulli_(ops::empty_like(self), p); }

Tensor bernoulli_(const Tensor& self, double p) {
  TW_CHECK(p >= 0 && p <= 1, "the probability must lie between 0 and 1, but got {}", p);
  return drawInto(self, [=](Generator& generator) { return Int{generator.uniform<double>() < p}; });
}

Tensor bernoulli_(const Tensor& self, const Tensor& p) {
  checkFloating({p, "p", 2});
  TW_CHECK(liesWithin(p, 0, 1), "every probability must lie between 0 and 1");
  return ops::copy_(self, ops::lt(ops::rand_like(self, wideTypeOf(p.dtype())), p));
}

Tensor exponential_(const Tensor& self, double rate) {
  checkScale(self, "lambd", rate);
  return drawInto(self, [=](Generator& generator) { return -1 / rate * std::log1p(-generator.uniform<double>()); });
}

Tensor exponential(const Tensor& self, double rate) { return exponential_(ops::empty_like(self), rate); }

Tensor cauchy_(const Tensor& self, double median, double sigma) {
  checkScale(self, "sigma", sigma);
  return drawInto(self, [=](Generator& generator) {
    return median + sigma * std::tan(std::numbers::pi * (generator.uniform<double>() - 0.5));
  });
}

Tensor cauchy(const Tensor& self, double median, double sigma) { return cauchy_(ops::empty_like(self), median, sigma); }

Tensor log_normal_(const Tensor& self, double mean, double deviation) {
  checkScale(self, "std", deviation);
  return drawInto(self, [=](Generator& generator) { return std::exp(generator.normal() * deviation + mean); });
}

Tensor log_normal(const Tensor& self, double mean, double deviation) {
  return log_normal_(ops::empty_like(self), mean, deviation);
}

Tensor geometric_(const Tensor& self, double p) {
  TW_CHECK(p > 0 && p < 1, "the probability must lie strictly between 0 and 1, but got {}", p);
  return drawInto(self, [logFailure = std::log1p(-p)](Generator& generator) {
    return std::ceil(std::log(generator.uniform<double>()) / logFailure);
  });
}

Tensor geometric(const Tensor& self, double p) { return geometric_(ops::empty_like(self), p); }

Tensor poisson(const Tensor& self) {
  checkFloating({self, "self", 1});
  TW_CHECK(liesWithin(self, 0, 0x1p62), "every rate must lie between 0 and 2^62");
  const Tensor rates = contiguousAs(self, ScalarType::Double);
  const double* rate = rates.hasValues() ? rates.data<double>() : nullptr;
  return drawInto(Tensor::empty(self.sizes(), self.dtype()),
                  [&](Generator& generator) { return drawPoisson(generator, *rate++); });
}

Tensor multinomial(const Tensor& self, Int samples, bool withReplacement) {
  const TensorArg arg(self, "self", 0);
  checkDimRange(arg, 1, 2);
  checkFloating(arg);
  const Int categories = self.size(-1);
  TW_CHECK(samples > 0 && categories > 0 && (withReplacement || samples <= categories),
           "cannot draw {} samples from {} categories", samples, categories);
  TW_CHECK(categories <= 1 << 24, "there may be at most 2^24 categories, but got {}", categories);
  TW_CHECK(liesWithin(self, 0, std::numeric_limits<double>::max()), "every weight must be finite and not negative");
  TW_CHECK(!self.hasValues() || ops::min(ops::amax(self, {-1})).item().toDouble() > 0,
           "every row needs a positive weight");
  if (!withReplacement || samples == 1) {
    // A race of exponential clocks, whose rates are the weights.
    const Tensor speeds = ops::div(self, exponential(self, 1));
    return samples == 1 ? ops::argmax(speeds, -1, true) : std::get<1>(ops::topk(speeds, samples));
  }
  Tensor positions = Tensor::empty(withSize(self.sizes(), -1, samples), ScalarType::Long);
  if (!positions.hasValues()) return positions;
  const Tensor weights = copyOf(self, wideTypeOf(self.dtype()), MemoryFormat::Contiguous);
  visitFloatingType(self.dtype(), [&]<typename T>() { drawCategories<T>(weights, positions); });
  return positions;
}

}  // namespace tw::impl
