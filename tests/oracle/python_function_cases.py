"""Calls of the functions and methods that Python, and so the facade, writes around ATen's operators."""

import torch

from values import encode, write_json

torch.manual_seed(0)
a, b, v = torch.randn(2, 3, 4), torch.randn(3, 4, 2), torch.randn(3)
ties = torch.tensor([[3, 3, 1], [3, 3, 1], [0, 1, 1]])
CALLS = [
    ("einsum", ["ijk,jkl->il", a, b], {}),
    ("einsum", ["ijk,jkl->il", [a, b]], {}),
    ("meshgrid", [v, v[:2]], {}),
    ("meshgrid", [v, v[:2]], {"indexing": "xy"}),
    ("broadcast_tensors", [v, v[:, None]], {}),
    ("block_diag", [a[0], v], {}),
    ("cartesian_prod", [v, v], {}),
    ("broadcast_shapes", [[3, 1], [2, 1, 4], []], {}),
    ("tensordot", [a, b], {}),
    ("tensordot", [a, b, 0], {}),
    ("tensordot", [a, b], {"dims": [[0], [2]]}),
    ("arange", [0, 2.5, 1], {"dtype": torch.int64}),
    ("arange", [0, 2.5, 1], {"dtype": torch.int32}),
    ("logspace", [4.3, 0, 1], {"dtype": torch.float16}),
    ("unique", [ties], {}),
    ("unique", [ties], {"return_counts": True}),
    ("unique", [ties, True, True, True, 0], {}),
    ("unique_consecutive", [ties], {}),
    ("unique_consecutive", [ties], {"return_inverse": True, "dim": 1}),
]
CASTS = "bool byte char short int long half bfloat16 float double cfloat cdouble".split()


def result_of(name, args, options):
    result = getattr(torch, name)(*args, **options)
    return list(result) if isinstance(result, tuple) and "unique" not in name else result


write_json(
    "calls",
    [[name, encode(args), encode(options), encode(result_of(name, args, options))] for name, args, options in CALLS],
)
write_json("casts", {name: encode(getattr(ties, name)()) for name in CASTS})
