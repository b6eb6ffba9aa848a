"""Loops over strides, on seeded shapes, layouts and arguments beyond OpInfo's. Some arguments are invalid."""

import math
from random import choice, randint, random, sample, seed, shuffle

import torch

from calls import call, write_calls

ROUNDS = 80
EXACT_SUMS = [torch.float32, torch.float32, torch.float64, torch.int64, torch.int32, torch.uint8]
DTYPES = [*EXACT_SUMS, torch.float16, torch.bool, torch.complex64, torch.complex128]


def sizes(least=1, most=4):
    return [choice([1, 2, 2, 3, 3, 4, 5, 0 if random() < 0.2 else 17]) for _ in range(randint(least, most))]


def tensor(shape, dtype=None, low=0, high=4):
    """Small whole numbers, in any order of dimensions, and perhaps with gaps."""
    order = list(range(len(shape)))
    if random() < 0.5:
        shuffle(order)
    values = torch.randint(low, max(high, low + 1), [*(shape[dim] for dim in order), choice([1, 1, 2])])
    return values.to(dtype or choice(DTYPES))[..., -1].permute([order.index(dim) for dim in range(len(shape))])


def positions(shape, size, low=0):
    return tensor(shape, torch.int64, low, size + (random() < 0.05))


def small(least=1, most=4, dtype=None):
    while math.prod(shape := sizes(least, most)) > 600:
        pass
    return tensor(shape, dtype)


def any_dim(x):
    return randint(-x.dim(), x.dim() - 1)


def subscript(x):
    """Advanced indices for some leading dimensions: None, positions that broadcast, and masks."""
    indices, dim, count = [], 0, randint(1, 3)
    while dim < x.dim() and (not indices or random() < 0.7):
        kind = choice(["all", "positions", "positions", "mask"])
        span = randint(1, x.dim() - dim) if kind == "mask" else 1
        if kind == "mask":
            indices.append(tensor(x.shape[dim : dim + span], torch.bool, 0, 2))
            count = 1
        else:
            shape = choice([[], [count], [2, 1]])
            indices.append(None if kind == "all" else tensor(shape, torch.int64, -x.shape[dim], x.shape[dim]))
        dim += span
    return indices if any(index is not None for index in indices) else [torch.tensor([0])]


def filled(dtype=None):
    while (x := small(dtype=dtype)).numel() == 0:
        pass
    return x


def index():
    x = filled()
    return call("index.Tensor", x, subscript(x))


def index_put():
    x = filled(choice(EXACT_SUMS))
    indices = subscript(x)
    shape = call("index.Tensor", x, indices).get("output", {"shape": []})["shape"]
    # Which of several values for one element stays is open, so only sums get more than one value.
    adds = random() < 0.7
    values = tensor(shape[randint(0, len(shape)) :] if adds else [], x.dtype)
    return call(choice(["index_put", "index_put_"]), x, indices, values, adds)


def reduction(names):
    return {"reduce": choice(names), "include_self": random() < 0.5}


def scatter_reduce():
    x = filled(choice(EXACT_SUMS))
    dim = any_dim(x)
    shape = [randint(1, size) for size in x.shape]
    shape[dim] = randint(1, 6)
    where = positions(shape, x.shape[dim])
    if random() < 0.3:
        where = where[..., :1].expand(shape)
    source = tensor([size + randint(0, 1) for size in shape], x.dtype)
    name = choice(["scatter_reduce.two", "scatter_reduce_.two"])
    return call(name, x, dim, where, source, **reduction(["sum", "prod", "mean", "amax", "amin"]))


def index_reduce():
    x = filled(choice(EXACT_SUMS))
    dim = any_dim(x)
    shape = list(x.shape)
    shape[dim] = randint(0, 6)
    args = (x, dim, positions([shape[dim]], x.shape[dim]), tensor(shape, x.dtype))
    if random() < 0.5:
        return call("index_add_", *args, alpha=randint(1, 2))
    return call("index_reduce_", *args, **reduction(["prod", "mean", "amax", "amin"]))


def masks():
    x = small(0)
    mask = tensor(x.shape[randint(0, x.dim()) :], torch.bool, 0, 2)
    source = tensor([x.numel() // choice([1, 1, 4])], x.dtype)
    return call(*choice([("masked_select", x, mask), ("masked_scatter_", x, mask, source), ("nonzero", x)]))


def pad():
    x = small(2, 5, choice([*EXACT_SUMS, torch.complex64]))
    mode = choice(["constant", "reflect", "replicate", "circular"])
    count = x.dim() - choice([1, 2]) or 1
    # PyTorch wraps uninitialized memory around if it has cut more than it then needs.
    cuts = [] if mode == "circular" and min(x.shape) < 4 else [-1]
    return call("pad", x, [choice([*cuts, 0, 0, 1, 1, 2]) for _ in range(2 * count)], mode)


def roll_and_flip():
    x = small()
    dims = [any_dim(x) for _ in range(randint(1, 3))]
    return call(*choice([("roll", x, [randint(-20, 20) for _ in dims], dims), ("flip", x, dims)]))


def join():
    x = small()
    dim = any_dim(x)
    parts = [tensor(x.shape, choice([x.dtype, x.dtype, None])) for _ in range(randint(1, 4))]
    repeats = tensor([x.shape[dim]], torch.int64)
    return call(
        *choice(
            [
                ("cat", parts, dim),
                ("stack", parts, dim),
                ("repeat_interleave.self_int", x, randint(0, 3), dim),
                ("repeat_interleave.self_Tensor", x, repeats, dim),
                ("combinations", x.flatten()[:5], randint(0, 4), random() < 0.5),
            ]
        )
    )


def diagonals():
    x = small(2, 3)
    offset = randint(-6, 6)
    return call(
        *choice(
            [
                (choice(["tril", "triu_"]), x, offset),
                (choice(["tril_indices", "triu_indices"]), *x.shape[-2:], offset),
                ("diag_embed", x, offset, *sample(range(x.dim() + 1), 2)),
                ("fill_diagonal_", torch.zeros(randint(1, 12), randint(1, 4)), 1, random() < 0.5),
            ]
        )
    )


def gradients():
    x = filled(torch.float32)
    dim = any_dim(x)
    size, step = randint(1, x.shape[dim]), randint(1, 3)
    rows = tensor(x.shape[:-1], torch.int64, 0, 5)
    return call(
        *choice(
            [
                ("unfold_backward", tensor(x.unfold(dim, size, step).shape, x.dtype), list(x.shape), dim, size, step),
                ("embedding_dense_backward", x, rows, 5, randint(-1, 4), random() < 0.5),
            ]
        )
    )


def narrow(dtype=None):
    """Many short rows, which are taken several at a time, and enough of them to fill a buffer more than once."""
    width = choice([2, 3, 7, 8, 24, 85, 128, 129])
    return tensor([randint(1, 3), randint(1, 1200 // width), width], dtype)


def broadcast_rows():
    x = narrow(choice([*EXACT_SUMS, torch.float16, torch.complex64]))

    def operand(dtype=None):
        return tensor([choice([1, size]) for size in x.shape], dtype)

    return call(
        *choice(
            [
                ("mul.Tensor", x, operand()),
                ("add_.Tensor", x, operand(x.dtype)),
                ("eq.Tensor", operand(), x),
                ("where.self", operand(torch.bool), x, operand(x.dtype)),
                ("copy_", x, operand(choice(EXACT_SUMS))),
            ]
        )
    )


def moved_rows():
    x = narrow(choice(EXACT_SUMS))
    dim = any_dim(x)
    where = positions(x.shape, x.shape[dim])
    return call(
        *choice(
            [
                ("flip", x, sample(range(3), randint(1, 3))),
                ("cat", [x, tensor(x.shape, x.dtype)], dim),
                ("index_select", x, dim, positions([x.shape[dim]], x.shape[dim])),
                ("gather", x, dim, where),
                ("scatter_add_", x, dim, where, tensor(x.shape, x.dtype)),
            ]
        )
    )


def with_extremes(x):
    for value in sample([math.nan, math.inf, -math.inf, -math.inf], randint(0, 2)):
        x[torch.rand(x.shape) < choice([0.01, 0.5])] = value
    return x


def softmax_of_pixels():
    x = tensor([randint(1, 2), choice([1, 2, 5, 21]), *choice([[15], [16], [3, 7], [2, 259]])], torch.float32, -60, 60)
    return call(choice(["softmax.int", "log_softmax.int"]), with_extremes(x.mul_(choice([0.01, 1]))), choice([0, 1]))


def max_pool():
    x = tensor([randint(1, 2), choice([1, 3, 4, 17]), randint(1, 9), randint(1, 23)], torch.float32, -99, 9)
    size, stride, dilation = ([randint(1, most) for _ in range(2)] for most in (5, 3, 2))
    padding = [randint(0, side // 2) for side in size]
    return call("max_pool2d", with_extremes(x), size, stride, padding, dilation, random() < 0.5)


def windows():
    name = choice(["hann", "hamming", "blackman", "bartlett", "kaiser"])
    return call(f"{name}_window.periodic", randint(-1, 9), random() < 0.5, dtype=choice([None, torch.float64]))


def linspace():
    ends = [choice([randint(-9, 9), 20 * random() - 10]) for _ in range(2)]
    return call("linspace", *ends, randint(0, 50), dtype=choice([torch.float32, torch.float32, torch.int32]))


seed(0)
torch.manual_seed(0)
for make in (
    index,
    index_put,
    scatter_reduce,
    index_reduce,
    masks,
    pad,
    roll_and_flip,
    join,
    diagonals,
    gradients,
    windows,
    broadcast_rows,
    moved_rows,
    softmax_of_pixels,
    max_pool,
):
    write_calls(make.__name__, [make() for _ in range(ROUNDS)])
write_calls("linspace", [linspace() for _ in range(ROUNDS)], rtol=0, atol=0)
