"""Times each ATen operator that OpInfo's float32 samples call, on one thread, on a sample and on an enlarged one."""

import contextlib
import resource
import time
from pathlib import Path

import torch
from torch.testing._internal.common_methods_invocations import op_db
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map

from op_database import few, samples_of
from recording import tensors_in
from values import encode, write_json

LARGE = 100_000
SMALL = 2_000


class Collector(TorchDispatchMode):
    """Keeps the largest small call of each operator."""

    def __init__(self):
        super().__init__()
        self.calls = {}

    def __torch_dispatch__(self, op, types, args=(), kwargs=None):
        copies = tree_map(lambda x: x.clone() if torch.is_tensor(x) else x, (args, kwargs or {}))
        result = op(*args, **(kwargs or {}))
        size = size_of((args, result))
        if self.calls.get(op, (0,))[0] < size <= SMALL:
            self.calls[op] = size, *copies
        return result


def size_of(value):
    return max((tensor.numel() for tensor in tensors_in(value)), default=0)


def grow(value, recipe):
    """A recipe is a list of repeats, or a count of blocks on a diagonal. tests/bench/operators.js follows it too."""
    if isinstance(recipe, int):
        return torch.kron(torch.eye(recipe, dtype=value.dtype), value.contiguous())
    return value.repeat(recipe) if recipe else value


def ways_to_grow(op, args):
    """Recipes for all the tensors, and a factor for the integers. The first way that PyTorch accepts is taken."""
    tensors = tensors_in(args)
    growth = LARGE / max(size_of(args), 1)
    if op.name() in ("aten::combinations", "aten::cartesian_prod"):
        growth **= 1 / 4  # Their results grow as a power of their inputs.

    def along(pick, only_first=False):
        count = max((len(pick(range(tensor.dim()))) for tensor in tensors), default=0)
        factor = max(2, round(growth ** (1 / max(count, 1))))
        return [
            [factor if dim in pick(range(tensor.dim())) else 1 for dim in range(tensor.dim())]
            if tensor is tensors[0] or not only_first
            else []
            for tensor in tensors
        ]

    if any(argument.name.lower().endswith("pivots") for argument in op._schema.arguments):
        # PyTorch trusts pivots, so only the batch may grow.
        yield [[round(growth)] + [1] * tensor.dim() for tensor in tensors], 1
        return
    picks = [lambda dims: dims[-2:], lambda dims: dims[:1], lambda dims: dims, lambda dims: dims[-1:]]
    yield from ((along(pick, only_first), 1) for only_first in (False, True) for pick in picks)
    yield [round(growth**0.5) if tensor.dim() >= 2 else [] for tensor in tensors], 1
    yield from (([[] for _ in tensors], factor) for factor in (10, 100, 10_000))


def milliseconds(op, args, kwargs):
    best, calls = float("inf"), 1
    for _ in range(3):
        start = time.perf_counter()
        for _ in range(calls):
            op(*args, **kwargs)
        best = min(best, (time.perf_counter() - start) / calls)
        calls = max(1, min(200, round(0.001 / best)))
    return 1000 * best


def time_large(op, args, kwargs):
    for recipes, factor in ways_to_grow(op, args):
        with contextlib.suppress(Exception):
            scaled = tree_map(lambda x, factor=factor: x * factor if type(x) is int and x > 1 else x, args)
            pending = iter(recipes)
            grown = tree_map(lambda x, pending=pending: grow(x, next(pending)) if torch.is_tensor(x) else x, scaled)
            with contextlib.suppress(NotImplementedError), torch.device("meta"):
                shapes = op(*tree_map(lambda x: x.to("meta") if torch.is_tensor(x) else x, grown), **kwargs)
                assert size_of(shapes) <= 30 * LARGE
            if size_of(grown) <= 30 * LARGE and LARGE / 10 <= size_of((grown, op(*grown, **kwargs))) <= 30 * LARGE:
                inputs = encode([*scaled, *([kwargs] if kwargs else [])], keeps_layout=True)
                return {"inputs": inputs, "recipes": recipes, "time": milliseconds(op, grown, kwargs)}
    return None


def time_operator(op, args, kwargs):
    inputs = encode([*args, *([kwargs] if kwargs else [])], keeps_layout=True)
    large = time_large(op, args, kwargs)
    return {"op": op.name(), "small": {"inputs": inputs, "time": milliseconds(op, args, kwargs)}, "large": large}


torch.set_num_threads(1)
collector = Collector()
for info in op_db:
    for sample in few(samples_of(info, torch.float32), 8) if info.supports_dtype(torch.float32, "cpu") else []:
        if all(
            leaf.layout == torch.strided for leaf in tree_leaves((sample.input, sample.args)) if torch.is_tensor(leaf)
        ):
            with contextlib.suppress(Exception), torch.inference_mode(), collector:
                info.op(sample.input, *sample.args, **sample.kwargs)

# Operands that broadcast can give an enormous result, which should fail at once.
mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (mapped + 400_000_000, resource.RLIM_INFINITY))
timings = []
with torch.inference_mode():
    for op, (_, args, kwargs) in collector.calls.items():
        with contextlib.suppress(RuntimeError):
            timings.append(time_operator(op, args, kwargs))
write_json("timings", timings)
