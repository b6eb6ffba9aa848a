"""Records ATen calls with their results, for tests/support/replay.js."""

import contextlib

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map

from values import encode

WIDER = {
    torch.float16: torch.float64,
    torch.bfloat16: torch.float64,
    torch.float32: torch.float64,
    torch.complex64: torch.complex128,
}
SEED = 42


def tensors_in(value):
    return [leaf for leaf in tree_leaves(value) if isinstance(leaf, torch.Tensor) and leaf.layout == torch.strided]


def widen(value):
    if isinstance(value, torch.Tensor):
        return value.to(WIDER.get(value.dtype, value.dtype), copy=True)
    return WIDER.get(value, value) if isinstance(value, torch.dtype) else value


def allowance(result, exact, is_pointwise):
    """What to grant for PyTorch's own rounding, which shows in its distance from the result in double precision."""
    if result.dtype not in WIDER or result.shape != exact.shape or result.numel() == 0:
        return {}
    if is_pointwise:
        rounded = exact.to(result.dtype)
        return {} if torch.allclose(result, rounded, 1e-7, 0, equal_nan=True) else {"exact": encode(rounded)}
    return {"noise": 2 * (result.to(WIDER[result.dtype]) - exact).abs().nan_to_num(0, 0, 0).max().item()}


def aliases_of(inputs, outputs):
    """For each output, the input whose storage it shares, or -1."""
    storages, shared = ([tensor.untyped_storage()._cdata for tensor in tensors_in(side)] for side in (inputs, outputs))
    return [storages.index(storage) if storage in storages else -1 for storage in shared]


def run(op, args, kwargs):
    """A dispatch mode turns off lazy conjugation and negation, without which composites such as hfft go wrong."""
    keys, excluding = torch._C.DispatchKey, torch._C._SetExcludeDispatchKeyGuard
    with excluding(keys.Conjugate, False), excluding(keys.Negative, False):
        return op(*args, **kwargs)


class Recorder(TorchDispatchMode):
    def __init__(self, expects_error):
        super().__init__()
        self.expects_error = expects_error
        self.calls = []

    def __torch_dispatch__(self, op, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        call = {"op": op.name(), "inputs": encode([*args, *([kwargs] if kwargs else [])], keeps_layout=True)}
        self.calls.append(call)
        inputs = tensors_in((args, kwargs))
        is_random = torch.Tag.nondeterministic_seeded in op.tags
        exact = []
        if not (op.is_view or "empty" in op.name() or is_random or self.expects_error):
            with contextlib.suppress(Exception):
                exact = tensors_in(run(op, tree_map(widen, args), tree_map(widen, kwargs)))
        if is_random:
            call["seed"] = SEED
            torch.default_generator.manual_seed(SEED)
        result = run(op, args, kwargs)

        call["output"] = encode(result)
        outputs = tensors_in(result)
        encoded = [
            leaf
            for leaf in tree_leaves(call["output"], lambda x: isinstance(x, dict) and "tensor" in x)
            if isinstance(leaf, dict)
        ]
        for leaf, output, precise in zip(encoded, outputs, exact, strict=False):
            leaf |= allowance(output, precise, torch.Tag.pointwise in op.tags)
        call["aliases"] = aliases_of(inputs, outputs)
        if op._schema.is_mutable or "_norm" in op.name():
            call["inputsAfter"] = encode(list(args))
        return result
