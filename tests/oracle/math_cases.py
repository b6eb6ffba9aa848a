"""Calls that reach what OpInfo's small samples do not: vector loops, tiles, radix passes and the whole float range."""

import math

import torch

from calls import call, record
from values import encode, write_json

aten = torch.ops.aten
torch.manual_seed(0)


def precise_case(op, *args):
    """Expects the result in double precision, rounded."""
    exact = op(*[arg.double() if isinstance(arg, torch.Tensor) else arg for arg in args])
    return record(op, *args) | {"output": encode(exact.float())}


def every_magnitude():
    edges = torch.tensor([0, 1, 2, 0.5, 1e-45, 3.4e38, math.inf, math.nan])
    positive = torch.cat([edges, torch.logspace(-44, 38, 700), torch.rand(700) * 30, torch.logspace(1, 6, 301)])
    return torch.cat([positive, -positive])


def elementary():
    x = every_magnitude()
    names = "log log2 log1p expm1 sin cos tan mish elu selu softplus log_sigmoid".split()
    return [precise_case(getattr(aten, name).default, x) for name in names]


def powers():
    x = every_magnitude()
    exponents = [x[torch.randperm(len(x))], torch.randn(len(x)) * 3, torch.randint(-9, 9, x.shape).float()]
    near_one = 1 + torch.randn(999) / 1000, torch.randn(999) * 30000
    return [precise_case(aten.pow.Tensor_Tensor, *pair) for pair in [near_one, *[(x, y) for y in exponents]]]


UNARY = """abs acos acosh angle asin asinh atan atanh ceil celu cos cosh digamma elu erf erfc erfinv exp exp2 expm1
floor frac gelu hardshrink hardsigmoid hardtanh i0 leaky_relu lgamma log log10 log1p log2 logit nan_to_num reciprocal
relu round rsqrt sigmoid sign signbit silu sin sinh softshrink sqrt tan tanh trunc special_entr special_erfcx
special_i0e special_i1 special_i1e special_log_ndtr special_ndtr special_ndtri"""
BINARY = """atan2 copysign.Tensor fmax fmin fmod.Tensor heaviside hypot logaddexp maximum minimum nextafter
pow.Tensor_Tensor remainder.Tensor sigmoid_backward special_xlog1py tanh_backward xlogy.Tensor"""


def edges():
    """Both sides of each function's domain, poles and overflow, where a C library may give any number."""
    positive = [0, 1e-100, 1e-8, 0.3, 0.5, 1, 1.5, 2, 3, 20.5, 88, 1000, 1e5, 1e7, 1e20, 1e160, math.inf]
    x = torch.tensor([*positive, *(-float(value) for value in positive), math.nan], dtype=torch.float64)
    pairs = torch.cartesian_prod(x, x).t().contiguous()
    return [*(call(name, x) for name in UNARY.split()), *(call(name, *pairs) for name in BINARY.split())]


def with_nans(x):
    return x.masked_fill(torch.rand(x.shape) < 0.005, math.nan)


def layouts():
    """Whole numbers, so that ties are common and sums are exact."""
    image = torch.randint(-40, 40, (2, 7, 5, 37)).float()
    wide = torch.randint(-40, 40, (3, 2, 1, 523)).float()
    return [image, with_nans(image).to(memory_format=torch.channels_last), image.transpose(0, 3), wide[..., 1:], wide]


def reductions():
    for x in layouts():
        for dims in [[0], [1], [3], [2, 3], [0, 2, 3], [0, 1, 2, 3]]:
            yield from (record(op, x, dims) for op in [aten.sum.dim_IntList, aten.amax.default, aten.amin.default])
            yield precise_case(aten.var.dim, x + 1e6, dims)
            yield precise_case(aten.linalg_vector_norm.default, x, 2, dims)
        yield from (record(op, x, dim) for op in [aten.argmax.default, aten.argmin.default] for dim in [None, 0, 1, 3])
    yield precise_case(aten.sum.dim_IntList, torch.tensor(0.1).expand(200_000, 2), [0])


def orderings():
    reals = with_nans(torch.randn(2, 700)), every_magnitude(), torch.randn(300).double(), torch.arange(500.0)
    integers = torch.randint(-(2**62), 2**62, (300,)), torch.randint(-9, 9, (2, 300), dtype=torch.int8)
    for x in [*reals, *integers]:
        for descending in [False, True]:
            yield record(aten.sort.default, x, -1, descending)
            yield from (record(aten.topk.default, x, k, -1, descending) for k in [1, 7, 100])
        yield from (record(op, x, -1) for op in [aten.median.dim, aten.nanmedian.dim, aten.cummax.default])
    yield record(aten.unique_dim.default, torch.randint(-2, 2, (200, 3)), 0, True, True, True)
    yield record(aten.isin.Tensor_Tensor, every_magnitude(), every_magnitude()[::7])


def limits():
    """Beyond what a narrow dtype holds."""
    for dtype in [torch.uint8, torch.int8, torch.int16]:
        x = torch.tensor([-128, -1, 0, 5, 127]).to(dtype)
        for bounds in [(-1, 3), (2, 70_000), (-70_000, 70_000), (-1.5, 300)]:
            yield from (call(name, x, *bounds) for name in ["clamp", "hardtanh"])


def bins():
    """A value on the edge of a bin, which a rounding of the range would move."""
    yield call("histc", torch.arange(11, dtype=torch.float64) * 1e-6, 1000, 0, 1e-5)


for cases in [elementary, powers, edges, limits, bins, reductions, orderings]:
    calls = list(cases())
    assert all("output" in each for each in calls), f"PyTorch refused a call in {cases.__name__}"
    write_json(cases.__name__, calls)
