"""Records the ATen calls that PyTorch's own OpInfo samples make, with their results. Each entry gets a file.

Every float32 sample is recorded. The other dtypes get a few samples each, or all of them with the argument "full".
"""

import contextlib
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor

import torch
from torch.testing._internal.common_device_type import precisionOverride, toleranceOverride
from torch.testing._internal.common_methods_invocations import op_db
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map

from values import encode, name_of, write_json

DTYPES = "float32 float64 float16 bfloat16 complex64 complex128 bool uint8 int8 int16 int32 int64".split()
WIDER = {
    torch.float16: torch.float64,
    torch.bfloat16: torch.float64,
    torch.float32: torch.float64,
    torch.complex64: torch.complex128,
}
FEW = 4
SEED = 42
LARGEST_TENSOR = 300_000


def tensors_in(value):
    return [leaf for leaf in tree_leaves(value) if isinstance(leaf, torch.Tensor) and leaf.layout == torch.strided]


def widen(value):
    if isinstance(value, torch.Tensor):
        return value.to(WIDER.get(value.dtype, value.dtype), copy=True)
    return WIDER.get(value, value) if isinstance(value, torch.dtype) else value


def allowance(op, result, exact):
    """What to grant for PyTorch's own rounding, which shows in its distance from the result in double precision."""
    if result.dtype not in WIDER or result.shape != exact.shape or result.numel() == 0:
        return {}
    if torch.Tag.pointwise in op.tags:
        rounded = exact.to(result.dtype)
        return {} if torch.allclose(result, rounded, 1e-7, 0, equal_nan=True) else {"exact": encode(rounded)}
    return {"noise": 2 * (result.to(WIDER[result.dtype]) - exact).abs().nan_to_num(0, 0, 0).max().item()}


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
            leaf |= allowance(op, output, precise)
        # For each output, the input whose storage it shares.
        storages = [tensor.untyped_storage()._cdata for tensor in inputs]
        shared = [output.untyped_storage()._cdata for output in outputs]
        call["aliases"] = [storages.index(storage) if storage in storages else -1 for storage in shared]
        if op._schema.is_mutable or "_norm" in op.name():
            call["inputsAfter"] = encode(list(args))
        return result


def record(function, sample, keeps_composites=True, expects_error=False):
    """The calls that a sample makes. One without an output has raised."""
    recorder = Recorder(expects_error)
    # In inference mode, a dispatch mode sees composite operators whole, as a default export does.
    with contextlib.suppress(Exception), torch.inference_mode(keeps_composites), torch.no_grad(), recorder:
        function(sample.input, *sample.args, **sample.kwargs)
    return recorder.calls


def few(samples, count=FEW):
    return samples[:: max(1, len(samples) // count)][:count]


def tolerance_of(info, dtype):
    """The loosest tolerance that PyTorch's own CPU tests give this operator."""
    found = {}
    for decorator in info.decorators:
        on_cpu = getattr(decorator, "device_type", None) in (None, "cpu")
        for override in getattr(decorator, "decorators", [decorator]) if on_cpu else []:
            if isinstance(override, toleranceOverride | precisionOverride) and dtype in override.d:
                given = override.d[dtype]
                for key, value in (given._asdict() if isinstance(given, tuple) else {"atol": given}).items():
                    found[key] = max(found.get(key, 0), value)
    return found


def samples_of(info, dtype):
    torch.manual_seed(0)
    samples = info.sample_inputs("cpu", dtype)
    return [s for s in samples if all(t.numel() <= LARGEST_TENSOR for t in tensors_in((s.input, s.args)))]


def groups_of(info, dtype, is_full):
    """Calls by kind. An entry passes if all of "samples" do, and no call of any kind may give a wrong value."""
    is_thorough = is_full or dtype == torch.float32
    samples = samples_of(info, dtype)
    chosen = samples if is_thorough else few(samples)
    groups = {"samples": [call for sample in chosen for call in record(info.op, sample)]}
    if is_thorough:
        dense = [sample for sample in few(samples, 8) if "sparse" not in info.name]
        groups["strided"] = [call for sample in dense for call in record(info.op, sample.noncontiguous())]
        groups["decomposed"] = [call for sample in few(samples, 12) for call in record(info.op, sample, False)]
    if info.inplace_variant:
        fresh = [sample for sample in samples_of(info, dtype) if not sample.broadcasts_input]
        groups["inPlace"] = [call for sample in few(fresh, 2) for call in record(info.inplace_variant, sample)]
    return groups


def errors_of(info):
    errors = info.error_inputs("cpu") if info.error_inputs_func else []
    calls = [call for error in errors for call in record(info.op, error.sample_input, expects_error=True)]
    return [call for call in calls if "output" not in call]


def write_entry(position):
    info = op_db[position]
    supported = [dtype for dtype in (getattr(torch, name) for name in DTYPES) if info.supports_dtype(dtype, "cpu")]
    dtypes = {
        name_of(dtype): {"tolerance": tolerance_of(info, dtype), "groups": groups_of(info, dtype, "full" in sys.argv)}
        for dtype in supported
    }
    if dtypes:
        write_json(info.full_name, {"dtypes": dtypes, "errors": errors_of(info)})


torch.set_num_threads(1)
with ProcessPoolExecutor(mp_context=multiprocessing.get_context("fork")) as pool:
    list(pool.map(write_entry, range(len(op_db))))
