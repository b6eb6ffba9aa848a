"""Differentiates the ATen calls that PyTorch's OpInfo samples make. Each entry that it differentiates gets a file."""

import contextlib

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_map_only

from gradients import copy_with_layout, gradient_case
from op_database import few, for_each_entry, samples_of
from recording import run, tensors_in
from values import write_json

LARGEST_TENSOR = 4000
MOST_CALLS = 16


class Collector(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.calls = []

    def __torch_dispatch__(self, op, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        with torch.inference_mode(False), contextlib.suppress(RuntimeError):
            self.calls.append((op, tree_map_only(torch.Tensor, copy_with_layout, (args, kwargs))))
        return run(op, args, kwargs)


def cases_of(function, samples, order=1):
    collector = Collector()
    for sample in samples:
        # In inference mode, a dispatch mode sees composite operators whole.
        with contextlib.suppress(Exception), torch.inference_mode(), collector:
            function(sample.input, *sample.args, **sample.kwargs)
    firsts = list({op: (op, arguments) for op, arguments in reversed(collector.calls)}.values())
    calls = collector.calls if len(collector.calls) <= MOST_CALLS else firsts + few(collector.calls, MOST_CALLS)
    return [case for op, arguments in calls if (case := gradient_case(op, arguments, order))]


def small_samples(info, dtype):
    if dtype not in info.supported_backward_dtypes("cpu"):
        return []
    samples = samples_of(info, dtype)
    return [s for s in samples if all(t.numel() <= LARGEST_TENSOR for t in tensors_in((s.input, s.args)))] or samples[
        :1
    ]


def write_entry(info):
    if not info.supports_autograd or "sparse" in info.name:
        return
    doubles = small_samples(info, torch.float64)
    groups = {
        "float64": cases_of(info.op, few(doubles, 12)),
        "float32": cases_of(info.op, few(small_samples(info, torch.float32)[::-1], 3)),
        "complex128": cases_of(info.op, few(small_samples(info, torch.complex128)[::-1], 3)),
        "second": cases_of(info.op, few(doubles[::-1], 2), order=2) if info.supports_gradgrad else [],
    }
    if info.inplace_variant and info.supports_inplace_autograd:
        groups["inPlace"] = cases_of(info.inplace_variant, few([s for s in doubles if not s.broadcasts_input], 2))
    if groups["float64"] or groups["float32"]:
        write_json(info.full_name, groups)


for_each_entry(write_entry)
