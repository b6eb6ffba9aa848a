"""PyTorch's schemas, dtypes, type promotion and printing."""

import itertools

import torch
import torch.nn.modules.linear_cross_entropy
import torchvision  # noqa: F401 - These register operators.
import transformers.integrations.moe  # noqa: F401

from values import encode, name_of, write_json

NAMES = "bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64 complex64 complex128"
DTYPES = [getattr(torch, name) for name in NAMES.split()]
torch.manual_seed(0)

write_json("schemas", [str(schema) for schema in torch._C._jit_get_all_schemas()])

write_json(
    "dtypes",
    [
        {
            "name": name_of(d),
            "itemsize": d.itemsize,
            "isFloatingPoint": d.is_floating_point,
            "isComplex": d.is_complex,
            "isSigned": d.is_signed,
        }
        for d in [*DTYPES, torch.uint16, torch.uint32, torch.uint64]
    ],
)

operands = [torch.ones(shape, dtype=dtype) for dtype in DTYPES for shape in ([], [1])]
pairs = itertools.product(operands, [*operands, True, 2, 2.5, 1j])
write_json("promotion", [[encode(a), encode(b), name_of(torch.result_type(a, b))] for a, b in pairs])

edges = [
    0.0,
    -0.0,
    1e-45,
    6e-8,
    2.98e-8,
    6.1e-5,
    1.00048828125,
    1.00146484375,
    1.00390625,
    65504,
    65519,
    65520,
    3.4e38,
    float("inf"),
    float("nan"),
]
floats = torch.cat([torch.tensor(edges), -torch.tensor(edges), torch.randn(500) * 10.0 ** torch.randint(-9, 6, (500,))])
write_json("rounding", [encode([floats, floats.to(dtype)]) for dtype in (torch.float16, torch.bfloat16)])

printed = [
    torch.tensor(3.5),
    torch.tensor([1.0, -0.0, 20.0]),
    torch.tensor([0.03125, 0.15625, 1.0]),
    torch.tensor([1e-5, 1.0, float("nan")]),
    torch.tensor([1e9, 3e30]),
    torch.tensor([float("inf"), -float("inf"), 0.0]),
    torch.tensor([[True, False]]),
    torch.tensor([2**62, -5]),
    torch.zeros(0),
    torch.zeros(0, 3, dtype=torch.int64),
    torch.zeros(2, 2),
    torch.randn(2, 3, 4),
    torch.randn(40),
    torch.randn(13).double(),
    torch.randn(2000),
    torch.randn(50, 50) * 100,
    torch.arange(2400).reshape(8, 3, 100),
    torch.arange(30, dtype=torch.uint8),
    torch.randn(3).half(),
    torch.randn(9, dtype=torch.complex64),
    torch.tensor(1 - 2j, dtype=torch.complex128),
    torch.randn(4, 3).t(),
]
write_json("printing", [[encode(tensor, keeps_layout=True), str(tensor)] for tensor in printed])
