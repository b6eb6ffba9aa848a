"""Single ATen calls, in the form that tests/support/replay.js reads."""

import torch

from recording import aliases_of
from values import encode, write_json


def call(name, *args, **kwargs):
    """Runs an overload such as "scatter.src"."""
    base, _, overload = name.partition(".")
    return record(getattr(getattr(torch.ops.aten, base), overload or "default"), *args, **kwargs)


def record(operator, *args, **kwargs):
    """A call that raises gets no output, so it must throw."""
    recorded = {"op": operator.name(), "inputs": encode([*args, *([kwargs] if kwargs else [])], keeps_layout=True)}
    try:
        result = operator(*args, **kwargs)
    except (RuntimeError, IndexError, ValueError):
        return recorded
    return recorded | {"output": encode(result), "aliases": aliases_of((args, kwargs), result)}


def write_calls(name, calls, **tolerance):
    assert any("output" in recorded for recorded in calls), f"every call of {name} raises"
    write_json(name, {"dtypes": {"any": {"tolerance": tolerance, "groups": {"samples": calls}}}, "errors": []})
