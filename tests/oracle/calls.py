"""Single ATen calls, in the form that tests/support/replay.js reads."""

import torch
from torch.utils._pytree import tree_leaves

from values import encode, write_json


def storages_in(value):
    return [leaf.untyped_storage()._cdata for leaf in tree_leaves(value) if isinstance(leaf, torch.Tensor)]


def call(name, *args, **kwargs):
    """Runs an overload such as "scatter.src". A call that raises gets no output, so it must throw."""
    base, _, overload = name.partition(".")
    operator = getattr(getattr(torch.ops.aten, base), overload or "default")
    recorded = {"op": f"aten::{name}", "inputs": encode([*args, *([kwargs] if kwargs else [])], keeps_layout=True)}
    try:
        result = operator(*args, **kwargs)
    except (RuntimeError, IndexError, ValueError):
        return recorded
    inputs = storages_in((args, kwargs))
    aliases = [inputs.index(storage) if storage in inputs else -1 for storage in storages_in(result)]
    return recorded | {"output": encode(result), "aliases": aliases}


def write_calls(name, calls, **tolerance):
    assert any("output" in recorded for recorded in calls), f"every call of {name} raises"
    write_json(name, {"dtypes": {"any": {"tolerance": tolerance, "groups": {"samples": calls}}}, "errors": []})
