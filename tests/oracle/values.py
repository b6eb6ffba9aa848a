"""Python values as JSON, for tests/support/values.js."""

import base64
import json
import math
import sys
from collections.abc import Mapping
from pathlib import Path

import torch


def name_of(constant):
    return str(constant).removeprefix("torch.")


def number_text(value):
    """As JS's Number() reads it."""
    return repr(value) if math.isfinite(value) else json.dumps(value)


def encode_tensor(tensor, keeps_layout):
    if tensor.layout != torch.strided or tensor.is_nested or tensor.is_quantized:
        return {"unsupported": "a sparse, nested or quantized tensor"}
    tensor = tensor.detach().resolve_conj().resolve_neg()
    if not keeps_layout:
        tensor = tensor.clone(memory_format=torch.contiguous_format)
    storage = tensor.untyped_storage()
    data = torch.empty(0, dtype=torch.uint8).set_(storage).numpy().tobytes()
    encoded = {
        "tensor": name_of(tensor.dtype),
        "shape": list(tensor.shape),
        "strides": list(tensor.stride()),
        "offset": tensor.storage_offset(),
        "data": base64.b64encode(data).decode(),
    }
    return encoded | {"storage": f"{storage._cdata} {hash(data)}"}


def encode(value, keeps_layout=False):
    """With keeps_layout, a tensor keeps its strides and its whole storage, as an input should."""

    def each(items):
        return [encode(item, keeps_layout) for item in items]

    match value:
        case None | bool() | str():
            return value
        case torch.Tensor():
            return encode_tensor(value, keeps_layout)
        case int():
            return value if abs(value) < 2**53 else {"int": str(value)}
        case float():
            return {"float": number_text(value)}
        case complex():
            return {"complex": [number_text(value.real), number_text(value.imag)]}
        case torch.dtype():
            return {"dtype": name_of(value)}
        case torch.device() | torch.layout() | torch.memory_format():
            return name_of(value)
        case Mapping():
            return {"dict": [each(pair) for pair in value.items()]}
        case tuple():
            return {"tuple": each(value), "fields": getattr(value, "_fields", None)}
        case list():
            return each(value)
    return {"unsupported": type(value).__name__}


def output_path(name):
    """A file in the folder that every oracle script gets as its first argument."""
    return Path(sys.argv[1]) / name


def write_json(name, value):
    output_path(f"{name}.json").write_text(json.dumps(value))
