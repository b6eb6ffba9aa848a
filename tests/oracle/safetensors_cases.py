"""safetensors files and sharded models, each as name.model beside what Python reads from it."""

import json
import struct

import torch
from safetensors.torch import load_file, save_file

from canonical import canonical
from values import output_path, write_json


def expect(name, *paths):
    tensors = {key: tensor.clone() for path in paths for key, tensor in load_file(output_path(path)).items()}
    write_json(name, canonical(tensors))


def sharded(name, extension, save):
    shards = {f"{name}-0000{i} of 2.{extension}": {f"{i}.weight": grid + i, f"{i}.bias": grid[i] * 2} for i in (1, 2)}
    for path, tensors in shards.items():
        save(tensors, output_path(path))
    tensors = {key: tensor for shard in shards.values() for key, tensor in shard.items()}
    index = {
        "metadata": {"total_size": sum(tensor.nbytes for tensor in tensors.values())},
        "weight_map": {key: path for path, shard in shards.items() for key in shard},
    }
    output_path(f"{name}.model").write_text(json.dumps(index, indent=2))
    write_json(name, canonical(tensors))


grid = torch.arange(24.0).reshape(4, 6)
names = "bool uint8 int8 int16 int32 int64 uint16 uint32 uint64 float16 bfloat16 float32 float64 complex64"
names += " float8_e4m3fn float8_e4m3fnuz float8_e5m2 float8_e5m2fnuz float8_e8m0fnu"
plain = {name: grid.to(getattr(torch, name), copy=True) for name in names.split()}
plain |= {"scalar": torch.tensor(2.5), "empty": torch.empty(0, 3), "__proto__": grid + 1, "caf\u00e9": grid + 2}
save_file(plain, output_path("plain.model"), {"note": "a note"})
expect("plain", "plain.model")

save_file({}, output_path("no_tensors.model"))
expect("no_tensors", "no_tensors.model")

# These sizes of the header start as JSON, a pickle and a zip file do.
for size in (0x7B, 0x280, 0x4B50):
    header = {
        "b": {"dtype": "U8", "shape": [1], "data_offsets": [0, 1]},
        "a": {"dtype": "F32", "shape": [4, 6], "data_offsets": [1, 97]},
    }
    text = json.dumps(header, separators=(",", ":")).ljust(size).encode()
    output_path(f"unaligned_{size}.model").write_bytes(struct.pack("<Q", size) + text + b"\7" + grid.numpy().tobytes())
    expect(f"unaligned_{size}", f"unaligned_{size}.model")

sharded("sharded", "safetensors", save_file)
sharded("sharded_pickles", "bin", torch.save)
