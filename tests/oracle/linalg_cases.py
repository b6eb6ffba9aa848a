"""What OpInfo's small, well-conditioned samples leave out: awkward lengths, degenerate matrices and bad arguments."""

import torch

from calls import record
from values import write_json

aten = torch.ops.aten
torch.manual_seed(0)
groups = {}


def case(group, op, *args, **kwargs):
    groups.setdefault(group, []).append(record(op, *args, **kwargs))


def real(*sizes):
    return torch.randn(sizes, dtype=torch.float64)


def imaginary(*sizes):
    return torch.randn(sizes, dtype=torch.complex128)


def both(*sizes):
    return [real(*sizes), imaginary(*sizes)]


for length in [1, 2, 3, 31, 37, 74, 148, 400, 961, 1009]:
    for op in [aten.fft_fft, aten.fft_ifft, aten.fft_irfft, aten.fft_hfft]:
        case("transforms", op.default, imaginary(2, length), length)
    case("transforms", aten.fft_rfft.default, real(length, 2), None, 0, "ortho")
for op in [aten.fft_fftfreq.default, aten.fft_rfftfreq.default]:
    for length in [1, 4, 5, -4]:
        case("transforms", op, length, 0.5)
case("transforms", aten.fft_fftn.default, real(3, 4), [2, 2], [0, -2])
case("transforms", aten.fft_fftn.default, real(3, 4), [2, 2, 2])
case("transforms", aten.fft_rfftn.default, real(3, 4), None, [])
case("transforms", aten.fft_irfft.default, imaginary(1))
case("transforms", aten.fft_fft.default, real(4), None, -1, "sideways")

for window_length in [16, 12, 11, 17]:
    window = torch.hann_window(window_length, dtype=torch.float64)
    for center, aligns in [(True, None), (True, True), (False, None), (False, True)]:
        options = (center, "reflect", True, None, True, aligns)
        case("windows", aten.stft.center, real(2, 62), 16, 5, window_length, window, *options)
    for length in [None, 20, 70]:
        for center in [True, False]:
            case(
                "windows",
                aten.istft.default,
                imaginary(9, 8),
                16,
                5,
                window_length,
                window,
                center,
                False,
                None,
                length,
            )

shift = torch.eye(6, dtype=torch.float64).roll(1, 0)
jordan = torch.eye(30, dtype=torch.float64) + torch.ones(29, dtype=torch.float64).diag(1)
degenerate = [shift, shift + 0j, jordan, 0 * shift, real(7, 2) @ real(2, 7), real(5, 5) * 1e200, real(5, 5) * 1e-200]
for matrix in [*degenerate, *both(40, 40)]:
    for op in [aten.linalg_eig, aten.linalg_eigh, aten.linalg_svd, aten.linalg_pinv.atol_rtol_tensor]:
        case("spectra", getattr(op, "default", op), matrix)
    case("spectra", aten.linalg_matrix_rank.atol_rtol_tensor, matrix)
for matrix in [*both(30, 9), *both(9, 30), real(12, 12) * torch.logspace(0, -14, 12)]:
    case("spectra", aten.linalg_svd.default, matrix)
for op in [aten.linalg_eig, aten.linalg_svd]:
    case("spectra", op.default, torch.full((3, 3), torch.nan))
for driver in ["gelsd", "gelss", "other"]:
    for matrix in [real(8, 2) @ real(2, 5), real(8, 5)]:
        case("spectra", aten.linalg_lstsq.default, matrix, real(8), driver=driver)

for matrix in [*both(3, 9, 9), shift + shift.T]:
    for hermitian in [False, True]:
        case("factors", aten.linalg_ldl_factor_ex.default, matrix, hermitian=hermitian)
        factors, pivots, _ = torch.linalg.ldl_factor_ex(matrix, hermitian=hermitian)
        case("factors", aten.linalg_ldl_solve.default, factors, pivots, matrix[..., :2], hermitian=hermitian)
singular = torch.tensor([[1.0, 2, 3], [2, 4, 6], [0, 0, 1]])
for op in [aten.linalg_inv, aten.linalg_cholesky, aten.linalg_lu_factor_ex, aten.linalg_slogdet, aten.logdet]:
    case("factors", op.default, singular)
    case("factors", op.default, real(2, 3))
    case("factors", op.default, torch.ones(2, 2, dtype=torch.int64))
for pivots in [[0, 1, 2], [1, 2, 4], [1, 2]]:
    case("factors", aten.linalg_lu_solve.default, singular, torch.tensor(pivots, dtype=torch.int32), singular)
    case("factors", aten.lu_unpack.default, singular, torch.tensor(pivots, dtype=torch.int32))

for order in [1, -1, torch.inf, 3]:
    for matrix in [singular, real(2, 4, 4)]:
        case("functions", aten.linalg_cond.default, matrix, order)
for name in ["fro", "nuc"]:
    case("functions", aten.linalg_cond.p_str, imaginary(4, 4), name)
for matrices in both(4, 5, 5):
    case("functions", aten.linalg_matrix_exp.default, matrices * torch.tensor([0, 1e-3, 1, 20]).view(4, 1, 1))
case("functions", aten.linalg_matrix_power.default, torch.tensor([[1, 1], [1, 0]]), 70)
case("functions", aten.vander.default, torch.tensor([2, 3, 5], dtype=torch.int32), 4)
case("functions", aten.nuclear_norm.dim, real(3, 4, 2), [2, 0], True)
case("functions", aten.frobenius_norm.dim, real(3, 4, 2), [2, 0])
case("functions", aten.chain_matmul.default, [real(3, 9), real(9, 2), real(2, 8), real(8, 1)])
case("functions", aten.cdist.default, real(2, 30, 4), real(27, 4))

for equation, shapes in {
    "bhqd,bhkd->bhqk": [(2, 3, 4, 5), (2, 3, 6, 5)],
    "...ii,...i->...": [(2, 1, 3, 3), (4, 3)],
    "ab,bc,cd,da": [(2, 3), (3, 4), (4, 5), (5, 2)],
    "ij,jk->": [(2, 1), (4, 5)],
    "iJ,Jk": [(2, 0), (0, 5)],
    "ij,jk": [(2, 3), (4, 5)],
    "ij->ii": [(2, 2)],
    "i.j": [(2, 2)],
}.items():
    case("contractions", aten.einsum.default, equation, [real(*shape) for shape in shapes])
small = torch.full((2, 3), 100, dtype=torch.int8)
case("contractions", aten.einsum.default, "ik,j->ij", [small, small[0]])
case("contractions", aten.tensordot.default, small, small[:1], [0, 1], [0, 1])

for name, calls in groups.items():
    write_json(name, calls)
