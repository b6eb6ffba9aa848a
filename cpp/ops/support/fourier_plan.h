#pragma once

#include <memory>

#include "ops/support/shapes.h"

namespace tw {

/// The unscaled discrete Fourier transform of one length, in O(n log n) whatever its factors. Inputs and outputs must
/// lie apart.
class FourierPlan {
 public:
  explicit FourierPlan(Index length);
  ~FourierPlan();

  void forward(const Complex* input, Complex* output);
  void backward(const Complex* input, Complex* output);

  /// Gives the first `length / 2 + 1` frequencies. The others are their conjugates.
  void forward(const double* input, Complex* output);

  /// Takes the first `length / 2 + 1` frequencies.
  void backward(const Complex* input, double* output);

 private:
  class Engine;

  Index length_;
  std::unique_ptr<Engine> engine_;
  std::vector<Complex> signal_;
  std::vector<Complex> spectrum_;
};

}  // namespace tw
