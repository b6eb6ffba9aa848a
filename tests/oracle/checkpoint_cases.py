"""Checkpoints of the kinds that people save, each as name.pt beside what PyTorch reads from it."""

import argparse
import collections
import contextlib
import dataclasses
import pathlib
import zipfile
from unittest import mock

import numpy as np
import torch
from torch import nn

from canonical import canonical
from values import output_path, write_json

Point = collections.namedtuple("Point", ["x", "y"])


@dataclasses.dataclass
class Config:
    class Inner:
        pass

    parent: object = None


class AttributeDict(dict):
    pass


class History(list):
    pass


class Tagged(torch.Tensor):
    pass


def case(name, value, saving=None, **options):
    path = output_path(f"{name}.pt")
    with saving or contextlib.nullcontext():
        torch.save(value, path, **options)
    # In a legacy file, PyTorch cannot read the newer dtypes that it wrote.
    read_back = (
        torch.load(path, weights_only=False, map_location={"cuda:1": "cpu"}) if name != "legacy_dtypes" else value
    )
    write_json(name, canonical(read_back))


def dtypes():
    names = "bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64 complex64"
    names += " complex128 float8_e4m3fn float8_e4m3fnuz float8_e5m2 float8_e5m2fnuz"
    if torch.__version__ >= "2.7":
        names += " uint16 uint32 uint64 float8_e8m0fnu"
    return {name: grid.to(getattr(torch, name)) for name in names.split()}


def converted():
    waves = torch.complex(grid, -grid / 2)
    scales, zero_points = torch.tensor([0.5, 0.25, 1, 2]), torch.tensor([0, 3, -2, 1])
    tensors = {
        "complex32": waves.to(torch.complex32),
        "conjugate": waves.t().conj(),
        "negated": torch._neg_view(grid.clone()),
        "quantized": torch.quantize_per_tensor(grid, 0.25, 7, torch.quint8),
        "per_channel": torch.quantize_per_channel(grid, scales, zero_points, 0, torch.qint8),
        "bits": grid.to(torch.uint8).view(torch.bits8),
    }
    if torch.__version__ >= "2.16":
        tensors |= {"bcomplex32": waves.to(torch.bcomplex32), "e5m3": grid.abs().to(torch.float8_e5m3fnu)}
    return tensors


def views():
    noted = grid + 1
    noted.note = "an attribute"
    return {
        "whole": grid,
        "again": grid,
        "offset": grid.flatten()[5:12],
        "transposed": grid.t(),
        "expanded": grid[0].expand(3, 6),
        "channels_last": torch.randn(2, 3, 2, 2).contiguous(memory_format=torch.channels_last),
        "scalar": grid[1, 1],
        "empty": grid[:0],
        "no_storage": torch.empty(0, 3),
        "meta": torch.empty(2, 3, device="meta", dtype=torch.float16).t(),
        "parameter": nn.Parameter(grid),
        "noted": noted,
        "subclass": (grid + 2).as_subclass(Tagged),
    }


def training():
    return {
        "model": net.state_dict(),
        "optimizer": optimizer.state_dict(),
        "ints": [0, -1, 255, 65536, -(2**31), 2**53, 2**63 - 1, -(2**63), 2**64, -(7**700)],
        "floats": (0.1, -0.0, float("inf"), float("nan"), 1e300, 1 - 2j),
        "text": ["", "caf\u00e9 \U0001f600", "\ufeff", "long" * 100, b"", bytes(range(256)), bytearray(b"\xff")],
        "keys": {1: "int", (2, "a"): "tuple", None: "none", 2.5: "float", "b": "str"},
        "sets": [{1, "a", (2, 3)}, frozenset([4]), set()],
        "collections": [collections.Counter("aab"), collections.defaultdict(list, a=[1]), collections.deque([1], 5)],
        "torch": [grid.shape, torch.bfloat16, torch.device("cuda", 1), torch.device("cpu")],
        "args": argparse.Namespace(lr=0.1, size=(4, 4), nothing=argparse.Namespace()),
        "__proto__": {"constructor": True},
        "long_list": list(range(2500)),
    }


def numpy_values():
    table = np.arange(24).reshape(2, 3, 4)
    return {
        "scalars": [np.float64(0.25), np.float16(1.5), np.int8(-3), np.uint64(2**64 - 1), np.bool_(True)],
        "more_scalars": [np.complex64(1j), np.str_("\u00e9\u20ac\U0001f600")],
        "arrays": [table.astype(code) for code in ["?", "u1", "i2", "u4", "i8", "f2", "f4", "c16", ">f8", ">c8"]],
        "layouts": [np.asfortranarray(table), table[:, ::2], table.transpose(1, 0, 2), np.array(3.0)],
        "labels": [np.array(["cat", "", "ch\u00e8vre"]), np.array([None, {"a": 1}], dtype=object)],
    }


def objects():
    config = Config()
    config.parent = {"child": config}
    ring = []
    ring.append((ring, 1))
    history = History([1, grid])
    history.name = "loss"
    return [
        net,
        config,
        ring,
        history,
        AttributeDict(w=grid),
        Point(1, grid),
        pathlib.PurePosixPath("a"),
        Config.Inner(),
    ]


def rezipped(name, rename=str, extras=(), compression=zipfile.ZIP_DEFLATED, **options):
    with (
        zipfile.ZipFile(output_path("training_2.pt")) as old,
        zipfile.ZipFile(output_path(f"{name}.pt"), "w", compression) as new,
    ):
        for path, content in [*extras, *[(rename(path), old.read(path)) for path in reversed(old.namelist())]]:
            with new.open(path, "w", **options) as entry:
                entry.write(content)
        new.comment = b"zipped again"
    output_path(f"{name}.json").write_bytes(output_path("training_2.json").read_bytes())


torch.manual_seed(0)
grid = torch.arange(24.0).reshape(4, 6)
net = nn.Sequential(nn.Conv2d(2, 3, 3), nn.BatchNorm2d(3), nn.ReLU(), nn.Flatten(), nn.Linear(12, 2))
optimizer = torch.optim.Adam(net.parameters())
net(torch.randn(2, 2, 4, 4)).sum().backward()
optimizer.step()

for make in (dtypes, converted, views, training, numpy_values, objects):
    for protocol in (2, 3, 4, 5):
        case(f"{make.__name__}_{protocol}", make(), pickle_protocol=protocol)
    if make is not converted:
        case(f"legacy_{make.__name__}", make(), _use_new_zipfile_serialization=False)
case("legacy_protocol_4", training(), _use_new_zipfile_serialization=False, pickle_protocol=4)
case("legacy_long_pickle", ["long" * 100_000, grid], _use_new_zipfile_serialization=False)
case("one_tensor", grid.t())
case("none", None)
case("long_integer", -(7**900))
case("from_a_gpu", net.state_dict(), mock.patch("torch.serialization.location_tag", return_value="cuda:1"))

rezipped("deflated")
rezipped("zip64", compression=zipfile.ZIP_STORED, force_zip64=True)
rezipped("without_root", lambda path: path.split("/", 1)[1])
rezipped("from_windows", lambda path: f"my models/{path}".replace("/", "\\"))
rezipped(
    "from_macos", extras=[("training_2/", b""), ("__MACOSX/training_2/._data.pkl", b"?"), ("training_2/.DS_Store", b"")]
)
case("added_to", net.state_dict())
with zipfile.ZipFile(output_path("added_to.pt"), "a") as archive:
    archive.writestr("README.md", "notes")
    archive.writestr("added_to/extra/config.json", "{}", zipfile.ZIP_BZIP2)
