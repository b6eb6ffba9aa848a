"""Seeded draws. Each is followed by `rand`, which shows whether it took as much of the stream as PyTorch's."""

import torch

from calls import call, write_calls
from values import encode

FLOATS = [torch.float32, torch.float64, torch.float16, torch.bfloat16]
INTEGERS = [torch.bool, torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64]
SEEDS = [0, 1, 42, -7, 2**32 + 5, 2**62]
SIZES = [0, 1, 2, 15, 16, 17, 31, 32, 33, 700]
EXACT = {"rtol": 0, "atol": 0}


def write_draws(name, draws, **tolerance):
    """A draw is an operator's name and its arguments, of which a last dict holds the keywords."""
    calls = []
    for i, (operator, *args) in enumerate(draws):
        seed = SEEDS[i % len(SEEDS)]
        keywords = args.pop() if isinstance(args[-1], dict) else {}
        torch.manual_seed(seed)
        calls.append(call(operator, *args, **keywords) | {"seed": encode(seed)})
        if "output" in calls[-1]:
            calls += [call("rand", [2]), call("geometric", torch.zeros(1), 0.01)]
    write_calls(name, calls, **tolerance)


def layouts(dtypes=FLOATS):
    for dtype in dtypes:
        values = torch.linspace(-2, 2, 120).to(dtype).view(2, 3, 4, 5)
        yield values.clone()
        yield values.contiguous(memory_format=torch.channels_last)
        yield values.clone()[:, 1:, ::2].transpose(0, 3)
        yield values.clone()[0, 0, 0]


def sized(name, dtypes):
    return [(name, [size], {"dtype": dtype}) for size in SIZES for dtype in dtypes]


def onto(name, *args, dtypes=FLOATS):
    return [(name, tensor, *args) for tensor in layouts(dtypes)]


WITH_COMPLEX = [*FLOATS, torch.complex64]
RANGES = [(0, 2), (-5, 100), (3, 2**28 + 2), (3, 2**28 + 3), (-(2**40) - 1, 2**40 - 1), (-(2**63), 2**63 - 1), (4, 4)]
weights = torch.arange(40.0).view(4, 10) % 7
rates = torch.linspace(0, 60, 200)

write_draws("rand", sized("rand", WITH_COMPLEX) + onto("rand_like"), **EXACT)
write_draws("uniform", onto("uniform_", -3.3, 7.1) + onto("uniform", 1.0, 1.01) + onto("uniform_", 1.0, 0.0))
write_draws("randn", sized("randn", WITH_COMPLEX) + onto("randn_like") + onto("normal_", 3.0, 0.5))
write_draws(
    "normal",
    [
        ("normal.Tensor_Tensor", weights, weights[0]),
        ("normal.Tensor_Tensor", weights, -weights),
        ("normal.Tensor_float", weights.t(), 2.0),
        ("normal.float_Tensor", 1.0, weights.double()),
        ("normal.float_float", 1.0, 2.0, [3]),
    ],
)
write_draws("randperm", [("randperm", n, {"dtype": d}) for n in SIZES for d in [*INTEGERS[1:], torch.float32]], **EXACT)
write_draws(
    "integers",
    [("randint.low", *bounds, [9], {"dtype": dtype}) for bounds in RANGES for dtype in INTEGERS + FLOATS]
    + onto("random_", dtypes=INTEGERS + FLOATS)
    + onto("random_.from", 1, None, dtypes=INTEGERS + FLOATS)
    + onto("random_.from", -(2**63), None, dtypes=[torch.int64, torch.float64, torch.int32])
    + onto("randint_like", 10),
    **EXACT,
)
write_draws(
    "bernoulli",
    onto("bernoulli_.float", 0.3, dtypes=INTEGERS + FLOATS)
    + onto("bernoulli.p", 0.6)
    + onto("bernoulli_.Tensor", torch.tensor(0.4))
    + onto("bernoulli.Tensor", torch.tensor(0.4, dtype=torch.float64))
    + [("bernoulli", tensor.sigmoid()) for tensor in layouts()]
    + [("bernoulli", weights)],
    **EXACT,
)
write_draws(
    "distributions",
    onto("exponential_", 0.5)
    + onto("cauchy_", 1.0, 2.0)
    + onto("log_normal_", 0.0, 0.5)
    + onto("geometric_", 0.2, dtypes=[torch.int32, *FLOATS])
    + [("poisson", rate) for rate in (rates, rates.double() ** 3, rates.view(10, 20).t(), -rates)],
)
write_draws(
    "multinomial",
    [
        ("multinomial", rows.to(dtype), count, replaces)
        for rows in (weights, weights[1], weights.t() + 1, weights * 0, weights - 1)
        for dtype in FLOATS[:2]
        for count in (1, 3, 50)
        for replaces in (False, True)
    ],
)
DROPOUTS = ["dropout", "dropout_", "feature_dropout", "alpha_dropout", "feature_alpha_dropout", "native_dropout"]
write_draws(
    "dropout",
    [draw for name in DROPOUTS for p in (0.0, 0.3, 1.0) for draw in onto(name, p, True, dtypes=FLOATS[:2])]
    + onto("rrelu", 0.1, 0.4, True, dtypes=FLOATS[:2]),
)
