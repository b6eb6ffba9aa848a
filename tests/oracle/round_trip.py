"""For each file that torch-wasm has written into the folder, writes what Python reads from it, and saves it again."""

import torch
from safetensors.torch import load_file, save_file

from canonical import canonical
from values import output_path, write_json

WAYS = [{"pickle_protocol": protocol} for protocol in (2, 3, 4, 5)] + [{"_use_new_zipfile_serialization": False}]

for number, path in enumerate(sorted(output_path("").iterdir())):
    again = output_path(f"{path.name}.again")
    if path.suffix == ".safetensors":
        value = {name: tensor.clone() for name, tensor in load_file(path).items()}
        save_file(value, again)
    else:
        value = torch.load(path, weights_only=True, mmap=number % 2 == 0)
        if path.suffix == ".pt":
            torch.save(value, again, **WAYS[number % len(WAYS)])
    write_json(path.name, canonical(value))
