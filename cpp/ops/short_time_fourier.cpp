#include "ops/short_time_fourier.h"

#include "core/tensor_arg.h"
#include "ops/arithmetic.h"
#include "ops/creation.h"
#include "ops/fourier.h"
#include "ops/padding.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"

namespace tw::impl {
namespace {

/// How a signal is cut into frames, with the defaults filled in.
struct Framing {
  Framing(Int frameLength, std::optional<Int> givenHop, std::optional<Int> givenWindowLength)
      : length(frameLength),
        hop(givenHop.value_or(frameLength / 4)),
        windowLength(givenWindowLength.value_or(frameLength)) {
    TW_CHECK(hop > 0, "'hop_length' must be positive, but got {}", hop);
    TW_CHECK(windowLength > 0 && windowLength <= length,
             "'win_length' must be from 1 to 'n_fft', which is {}, but got {}", length, windowLength);
  }

  Int margin() const { return (length - windowLength) / 2; }

  /// The window in the middle of a frame. An undefined one is all ones.
  Tensor wholeWindow(const Tensor& window, ScalarType dtype) const {
    if (window.defined()) checkSize(TensorArg(window, "window", 5), {windowLength});
    const Tensor values = window.defined() ? window : ops::ones({windowLength}, realTypeOf(dtype));
    return ops::constant_pad_nd(values, {margin(), length - windowLength - margin()});
  }

  /// Adds up frames, which are the rows of the last two dimensions, each at its place in time.
  Tensor overlapAndAdd(const Tensor& frames) const {
    const Int count = frames.size(-2);
    // With room for a whole hop after each frame, the same part of every frame can be added at once.
    const Int hopsPerFrame = (length - 1) / hop + 1;
    const Tensor hops =
        ops::zeros(withSize(withSize(frames.sizes(), -2, count + hopsPerFrame - 1), -1, hop), frames.dtype());
    for (Int i = 0; i < hopsPerFrame && hops.hasValues(); ++i) {
      const Tensor part = ops::slice(frames, -1, i * hop, (i + 1) * hop);
      const Tensor place = ops::narrow(ops::narrow(hops, -2, i, count), -1, 0, part.size(-1));
      copyInto(place, ops::add(place, part));
    }
    return ops::narrow(ops::flatten(hops, -2), -1, 0, length + hop * (count - 1));
  }

  Int length;
  Int hop;
  Int windowLength;
};

std::string_view normFor(bool normalized) { return normalized ? "ortho" : "backward"; }

}  // namespace

Tensor stft(const Tensor& self, Int frameLength, std::optional<Int> hop, std::optional<Int> windowLength,
            const Tensor& window, bool center, std::string_view padMode, bool normalized,
            std::optional<bool> givenOnesided, std::optional<bool> returnsComplex, std::optional<bool> alignsToWindow) {
  checkDimRange(TensorArg(self, "self", 1), 1, 2);
  TW_CHECK(!isIntegral(self.dtype()), "expected a floating-point or complex dtype, but got {}", self.dtype());
  TW_CHECK(!center || !alignsToWindow, "'align_to_window' may be given only if 'center' is false");
  const Framing framing(frameLength, hop, windowLength);
  const bool hasComplexInput = isComplex(resultType(self, window));
  const bool onesided = givenOnesided.value_or(!hasComplexInput);
  TW_CHECK(hasComplexInput || returnsComplex, "'return_complex' must be given for a real signal");
  TW_CHECK(!hasComplexInput || !onesided, "'onesided' needs a real signal and a real window");

  Tensor signal = self;
  if (center) signal = ops::squeeze(ops::pad(ops::unsqueeze(self, 0), {frameLength / 2, frameLength / 2}, padMode), 0);
  TW_CHECK(frameLength <= signal.size(-1), "'n_fft' is {}, but the signal has only {} samples", frameLength,
           signal.size(-1));
  if (alignsToWindow.value_or(false)) {
    signal = ops::constant_pad_nd(signal, {framing.margin(), frameLength - framing.windowLength - framing.margin()});
  }
  const Tensor frames =
      ops::mul(ops::unfold(signal, -1, frameLength, framing.hop), framing.wholeWindow(window, self.dtype()));
  const Tensor spectra =
      onesided ? ops::fft_rfft(frames, {}, -1, normFor(normalized)) : ops::fft_fft(frames, {}, -1, normFor(normalized));
  const Tensor columns = ops::transpose(spectra, -2, -1);
  return returnsComplex.value_or(true) ? columns : ops::view_as_real(columns);
}

Tensor stft_of_padded(const Tensor& self, Int frameLength, std::optional<Int> hop, std::optional<Int> windowLength,
                      const Tensor& window, bool normalized, std::optional<bool> onesided,
                      std::optional<bool> returnsComplex, std::optional<bool> alignsToWindow) {
  return stft(self, frameLength, hop, windowLength, window, false, "", normalized, onesided, returnsComplex,
              alignsToWindow);
}

Tensor istft(const Tensor& self, Int frameLength, std::optional<Int> hop, std::optional<Int> windowLength,
             const Tensor& window, bool center, bool normalized, std::optional<bool> givenOnesided,
             std::optional<Int> length, bool returnsComplex) {
  const TensorArg selfArg(self, "self", 1);
  checkDtype(selfArg, {ScalarType::ComplexFloat, ScalarType::ComplexDouble});
  checkDimRange(selfArg, 2, 3);
  TW_CHECK(self.numel() > 0, "expected a spectrogram that is not empty, but got {}", self);
  const Framing framing(frameLength, hop, windowLength);
  TW_CHECK(framing.hop <= framing.windowLength, "'hop_length' must be at most {}, but got {}", framing.windowLength,
           framing.hop);
  TW_CHECK(length.value_or(1) > 0, "'length' must be positive, but got {}", *length);
  const bool onesided = givenOnesided.value_or(self.size(-2) != frameLength);
  checkSize(selfArg, -2, onesided ? frameLength / 2 + 1 : frameLength);
  const Tensor weights = framing.wholeWindow(window, self.dtype());
  TW_CHECK(!returnsComplex || !onesided, "a one-sided spectrogram cannot give a complex signal");
  TW_CHECK(returnsComplex || !isComplex(weights.dtype()), "a complex window needs 'return_complex'");

  const Tensor spectra = ops::transpose(self, -2, -1);
  const Tensor frames = returnsComplex ? ops::fft_ifft(spectra, {}, -1, normFor(normalized))
                                       : ops::fft_irfft(spectra, frameLength, -1, normFor(normalized));
  const Int start = center ? frameLength / 2 : 0;
  const auto signalOf = [&](const Tensor& windowed) {
    const Tensor whole = framing.overlapAndAdd(windowed);
    return ops::slice(whole, -1, start, length ? checkedAdd(start, *length) : whole.size(-1) - start);
  };
  const Tensor envelope = signalOf(ops::expand(ops::square(weights), {self.size(-1), frameLength}));
  TW_CHECK(!envelope.hasValues() || ops::min(ops::abs(envelope)).item().toDouble() >= 1e-11,
           "the windows leave a gap, in which the signal cannot be recovered");
  const Tensor signal = ops::div(signalOf(ops::mul(frames, weights)), envelope);
  return length ? ops::constant_pad_nd(signal, {0, *length - signal.size(-1)}) : signal;
}

}  // namespace tw::impl
