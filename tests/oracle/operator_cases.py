"""Records the ATen calls that PyTorch's own OpInfo samples make, with their results. Each entry gets a file.

Every float32 sample is recorded. The other dtypes get a few samples each, or all of them with the argument "full".
"""

import contextlib
import sys

import torch

from op_database import few, for_each_entry, samples_of, tolerance_of
from recording import Recorder
from values import name_of, write_json

DTYPES = "float32 float64 float16 bfloat16 complex64 complex128 bool uint8 int8 int16 int32 int64".split()


def record(function, sample, keeps_composites=True, expects_error=False):
    """The calls that a sample makes. One without an output has raised."""
    recorder = Recorder(expects_error)
    # In inference mode, a dispatch mode sees composite operators whole, as a default export does.
    with contextlib.suppress(Exception), torch.inference_mode(keeps_composites), torch.no_grad(), recorder:
        function(sample.input, *sample.args, **sample.kwargs)
    return recorder.calls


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


def write_entry(info):
    supported = [dtype for dtype in (getattr(torch, name) for name in DTYPES) if info.supports_dtype(dtype, "cpu")]
    dtypes = {
        name_of(dtype): {"tolerance": tolerance_of(info, dtype), "groups": groups_of(info, dtype, "full" in sys.argv)}
        for dtype in supported
    }
    if dtypes:
        write_json(info.full_name, {"dtypes": dtypes, "errors": errors_of(info)})


for_each_entry(write_entry)
