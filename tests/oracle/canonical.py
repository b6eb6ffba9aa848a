"""A value as JSON that says what torch-wasm must make of it, with its sharing. See tests/support/canonical.js."""

import argparse
import collections
import struct
import types

import numpy as np
import torch

from values import name_of

DICTS = (dict, collections.OrderedDict, collections.defaultdict, collections.Counter)


def number(value):
    """JS cannot tell 1 from 1.0."""
    is_whole = isinstance(value, int) or (value.is_integer() and abs(value) < 2**53 and str(value) != "-0.0")
    if is_whole:
        return {"int": str(int(value))}
    return {"float": "nan" if value != value else struct.pack(">d", value).hex()}


def full_name(kind):
    return f"{kind.__module__}.{kind.__qualname__}"


def as_loaded(tensor):
    """The tensor that stands for one of a kind that torch-wasm lacks."""
    if tensor.is_quantized:
        return tensor.dequantize()
    if name_of(tensor.dtype).endswith("complex32"):
        return tensor.to(torch.complex64)
    if name_of(tensor.dtype).startswith(("bits", "float4", "float8_e5m3")):
        return tensor.view(torch.uint8)
    return tensor.resolve_conj().resolve_neg()


def in_js_order(pairs):
    """An object lists keys that are array indices first."""

    def rank(pair):
        is_index = pair[0].isascii() and pair[0].isdigit() and str(int(pair[0])) == pair[0] and int(pair[0]) < 2**32 - 1
        return int(pair[0]) if is_index else 2**32

    return sorted(pairs, key=rank) if all(isinstance(key, str) for key, _ in pairs) else pairs


class Describer:
    def __init__(self):
        self.seen = {}
        self.storages = {}

    def each(self, values):
        return [self.describe(value) for value in values]

    def describe(self, value):
        match value:
            case np.generic() if value.dtype.kind in "biufcU":
                return self.describe(value.item())
            case None | bool() | str():
                return value
            case int() | float():
                return number(value)
            case complex():
                return {"complex": [number(value.real), number(value.imag)]}
            case bytes() | bytearray():
                return {"bytes": value.hex()}
            case torch.dtype():
                return {"dtype": name_of(value)}
            case torch.device():
                return str(value)
            case type() | types.FunctionType() | types.BuiltinFunctionType():
                return {"global": full_name(value)}
        if type(value) in (tuple, torch.Size):
            return {"tuple": self.each(value)}
        if id(value) in self.seen:
            return {"same": self.seen[id(value)][0]}
        self.seen[id(value)] = (len(self.seen), value)
        return self.shareable(value)

    def shareable(self, value):
        if isinstance(value, np.ndarray) and value.dtype.kind in "OU":
            return self.each(value.tolist())
        if isinstance(value, np.ndarray):
            return self.tensor(torch.from_numpy(value.astype(value.dtype.newbyteorder("="))))
        if isinstance(value, torch.Tensor):
            return self.tensor(as_loaded(value.detach()))
        if type(value) in (list, collections.deque):
            return self.each(value)
        if type(value) in (set, frozenset):
            return {"set": self.each(value)}
        if type(value) in DICTS or isinstance(value, argparse.Namespace):
            pairs = list((value if isinstance(value, dict) else vars(value)).items())
            return {"dict": [self.each(pair) for pair in in_js_order(pairs)]}
        maker, args, state, items, entries = (*value.__reduce_ex__(2), None, None, None)[:5]
        if maker.__name__ == "__newobj__":
            maker, args = args[0], args[1:]
        parts = [args, state, items and list(items), entries and dict(entries)]
        return {"object": full_name(maker), "parts": self.each(parts)}

    def tensor(self, tensor):
        layout = {"tensor": name_of(tensor.dtype), "shape": list(tensor.shape), "strides": list(tensor.stride())}
        if tensor.is_meta:
            return layout
        storage = tensor.untyped_storage()
        layout["offset"] = tensor.storage_offset()
        if storage.nbytes() == 0:
            return layout
        data = torch.empty(0, dtype=torch.uint8).set_(storage).numpy().tobytes().hex()
        index, _ = self.storages.setdefault(storage.data_ptr(), (len(self.storages), storage))
        return layout | {"storage": index, "data": data}


def canonical(value):
    return Describer().describe(value)
