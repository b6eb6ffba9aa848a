#include "ops/support/fourier_plan.h"

#include <bit>
#include <numbers>

#define EIGEN_DONT_VECTORIZE
#define EIGEN_NO_IO
#include <unsupported/Eigen/FFT>

namespace tw {
namespace {

/// Eigen takes time in proportion to each prime factor. Beyond this one, three longer transforms are quicker.
constexpr Index kLargestFactor = 31;

bool hasOnlySmallFactors(Index length) {
  for (Index factor = 2; factor <= kLargestFactor; ++factor) {
    while (length % factor == 0) length /= factor;
  }
  return length == 1;
}

}  // namespace

/// Eigen's transform, with Bluestein's algorithm for the lengths that would be slow. That writes the transform as a
/// convolution with a chirp, which may be padded to a power of two.
class FourierPlan::Engine {
 public:
  explicit Engine(Index length) : length_(length) {
    fft_.SetFlag(Eigen::FFT<double>::HalfSpectrum);
    fft_.SetFlag(Eigen::FFT<double>::Unscaled);
    if (hasOnlySmallFactors(length)) return;
    chirp_.resize(length);
    const std::size_t padded = std::bit_ceil(2 * chirp_.size() - 1);
    for (std::vector<Complex>* buffer : {&filter_, &signal_, &spectrum_}) buffer->resize(padded);
    for (Index k = 0; k < length; ++k) {
      const auto phase = static_cast<double>(Int{k} * k % (Int{2} * length));
      chirp_[k] = std::polar(1.0, -std::numbers::pi * phase / static_cast<double>(length));
      signal_[k] = signal_[(padded - k) % padded] = std::conj(chirp_[k]) / static_cast<double>(padded);
    }
    fft_.fwd(filter_.data(), signal_.data(), std::ssize(signal_));
  }

  void transform(const Complex* input, Complex* output) {
    if (length_ == 1) {
      *output = *input;
    } else if (chirp_.empty()) {
      fft_.fwd(output, input, length_);
    } else {
      convolveWithChirp(input, output);
    }
  }

  /// Whether a real signal can be packed into a complex one of half its length.
  bool packsReal() const { return chirp_.empty() && length_ % 4 == 0; }

  void transformPacked(const double* input, Complex* output) { fft_.fwd(output, input, length_); }
  void restorePacked(const Complex* input, double* output) { fft_.inv(output, input, length_); }

 private:
  void convolveWithChirp(const Complex* input, Complex* output) {
    const Index padded = std::ssize(signal_);
    for (Index k = 0; k < padded; ++k) signal_[k] = k < length_ ? input[k] * chirp_[k] : Complex();
    fft_.fwd(spectrum_.data(), signal_.data(), padded);
    for (Index k = 0; k < padded; ++k) spectrum_[k] = std::conj(spectrum_[k] * filter_[k]);
    fft_.fwd(signal_.data(), spectrum_.data(), padded);
    for (Index k = 0; k < length_; ++k) output[k] = std::conj(signal_[k]) * chirp_[k];
  }

  Index length_;
  Eigen::FFT<double> fft_;
  std::vector<Complex> chirp_;
  std::vector<Complex> filter_;
  std::vector<Complex> signal_;
  std::vector<Complex> spectrum_;
};

FourierPlan::FourierPlan(Index length) : length_(length), engine_(std::make_unique<Engine>(length)) {}

FourierPlan::~FourierPlan() = default;

void FourierPlan::forward(const Complex* input, Complex* output) { engine_->transform(input, output); }

void FourierPlan::backward(const Complex* input, Complex* output) {
  forward(input, output);
  std::reverse(output + 1, output + length_);
}

void FourierPlan::forward(const double* input, Complex* output) {
  if (engine_->packsReal()) return engine_->transformPacked(input, output);
  signal_.resize(length_);
  spectrum_.resize(length_);
  std::copy_n(input, length_, signal_.data());
  forward(signal_.data(), spectrum_.data());
  std::copy_n(spectrum_.data(), length_ / 2 + 1, output);
  // These are real, and the sign of a rounding error there would turn their angle by a whole circle.
  output[0].imag(0);
  if (length_ % 2 == 0) output[length_ / 2].imag(0);
}

void FourierPlan::backward(const Complex* input, double* output) {
  if (engine_->packsReal()) return engine_->restorePacked(input, output);
  signal_.resize(length_);
  spectrum_.resize(length_);
  for (Index k = 0; k < length_; ++k) spectrum_[k] = k <= length_ / 2 ? input[k] : std::conj(input[length_ - k]);
  backward(spectrum_.data(), signal_.data());
  for (Index k = 0; k < length_; ++k) output[k] = signal_[k].real();
}

}  // namespace tw
