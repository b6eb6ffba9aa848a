"""PyTorch's OpInfo database: its entries, their samples and their tolerances."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import torch
from torch.testing._internal.common_device_type import precisionOverride, toleranceOverride
from torch.testing._internal.common_methods_invocations import op_db

from recording import tensors_in

LARGEST_TENSOR = 300_000


def few(samples, count=4):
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


def visit_entry(visit, position):
    visit(op_db[position])


def for_each_entry(visit):
    torch.set_num_threads(1)
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("fork")) as pool:
        list(pool.map(visit_entry, [visit] * len(op_db), range(len(op_db))))
