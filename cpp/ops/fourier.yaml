- schema: _fft_c2c(Tensor self, SymInt[] dim, int normalization, bool forward) -> Tensor
  doc: Transforms a complex signal. A `normalization` of 1 divides by the root of its length, and of 2 by its length.
  derivative:
    self: _fft_c2c(grad, dim, normalization, not forward)
- schema: _fft_r2c(Tensor self, int[] dim, int normalization, bool onesided) -> Tensor
  doc: Transforms a real signal. If `onesided`, the redundant half of the last of `dim` is left out.
  derivative:
    self: real(_fft_c2c(slice_scatter(blank(grad, self), grad, dim[-1], 0, grad.shape[dim[-1]]), dim, normalization, False))
- schema: _fft_c2r(Tensor self, int[] dim, int normalization, SymInt last_dim_size) -> Tensor
  doc: Turns half a spectrum back into a real signal.
  derivative:
    half: _fft_r2c(grad, dim, normalization, True)
    mirrored: last_dim_size - half.shape[dim[-1]] + 1
    doubled: slice_scatter(half, slice(half, dim[-1], 1, mirrored) * 2, dim[-1], 1, mirrored)
    self: slice_scatter(blank(half, self), doubled, dim[-1], 0, half.shape[dim[-1]])
- schema: fft_fftn(Tensor self, SymInt[1]? s=None, int[1]? dim=None, str? norm=None) -> Tensor
  doc: The discrete Fourier transform. The signal is first trimmed, or padded with zeros, to any lengths that are given.
  overloads:
    - fft_fft(Tensor self, SymInt? n=None, int dim=-1, str? norm=None) -> Tensor
    - fft_fft2(Tensor self, SymInt[1]? s=None, int[1] dim=[-2, -1], str? norm=None) -> Tensor
- schema: fft_ifftn(Tensor self, SymInt[1]? s=None, int[1]? dim=None, str? norm=None) -> Tensor
  doc: The inverse discrete Fourier transform.
  overloads:
    - fft_ifft(Tensor self, SymInt? n=None, int dim=-1, str? norm=None) -> Tensor
    - fft_ifft2(Tensor self, SymInt[1]? s=None, int[1] dim=[-2, -1], str? norm=None) -> Tensor
- schema: fft_rfftn(Tensor self, SymInt[1]? s=None, int[1]? dim=None, str? norm=None) -> Tensor
  doc: The Fourier transform of a real signal, without the redundant half of its last dimension.
  overloads:
    - fft_rfft(Tensor self, SymInt? n=None, int dim=-1, str? norm=None) -> Tensor
    - fft_rfft2(Tensor self, SymInt[1]? s=None, int[1] dim=[-2, -1], str? norm=None) -> Tensor
- schema: fft_irfftn(Tensor self, SymInt[1]? s=None, int[1]? dim=None, str? norm=None) -> Tensor
  doc: Turns half a spectrum back into a real signal, whose last length is even unless it is given.
  overloads:
    - fft_irfft(Tensor self, SymInt? n=None, int dim=-1, str? norm=None) -> Tensor
    - fft_irfft2(Tensor self, SymInt[1]? s=None, int[1] dim=[-2, -1], str? norm=None) -> Tensor
- schema: fft_hfftn(Tensor self, SymInt[1]? s=None, int[1]? dim=None, str? norm=None) -> Tensor
  doc: The real spectrum of a Hermitian signal, given half of it.
  overloads:
    - fft_hfft(Tensor self, SymInt? n=None, int dim=-1, str? norm=None) -> Tensor
    - fft_hfft2(Tensor self, SymInt[1]? s=None, int[1] dim=[-2, -1], str? norm=None) -> Tensor
- schema: fft_ihfftn(Tensor self, SymInt[1]? s=None, int[1]? dim=None, str? norm=None) -> Tensor
  doc: Turns a real spectrum back into half a Hermitian signal.
  overloads:
    - fft_ihfft(Tensor self, SymInt? n=None, int dim=-1, str? norm=None) -> Tensor
    - fft_ihfft2(Tensor self, SymInt[1]? s=None, int[1] dim=[-2, -1], str? norm=None) -> Tensor
- schema: fft_fftshift(Tensor self, int[1]? dim=None) -> Tensor
  doc: Rolls a spectrum so that the zero frequency is in the middle.
- schema: fft_ifftshift(Tensor self, int[1]? dim=None) -> Tensor
  doc: Undoes `fftshift`.
- schema: fft_fftfreq(int n, float d=1., *, ScalarType? dtype=None, Layout? layout=None, Device? device=None, bool? pin_memory=None) -> Tensor
  doc: The frequencies that `fft` gives for `n` samples that are `d` apart.
- schema: fft_rfftfreq(int n, float d=1., *, ScalarType? dtype=None, Layout? layout=None, Device? device=None, bool? pin_memory=None) -> Tensor
  doc: The frequencies that `rfft` gives for `n` samples that are `d` apart.
