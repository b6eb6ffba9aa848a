"""Turns the cases in other folders into first inputs for the fuzzers, in the forms that tests/fuzz describes."""

import io
import struct
import sys
import zipfile
from pathlib import Path

from values import output_path

LARGEST = 30_000


def entries_of(content, folder=""):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for path in archive.namelist():
            name = folder + path.split("/", 1)[-1]
            data = archive.read(path)
            if "sample_inputs" in name or "example_inputs" in name or name.endswith(".debug_pkl"):
                continue
            yield from entries_of(data, f"{name}/") if data.startswith(b"PK\3\4") else [(name, data)]


def seed_from(path):
    content = path.read_bytes()
    if path.suffix in (".pt", ".pt2") and content.startswith(b"PK"):
        flat = b"".join(b"<entry>%s\n%s" % (name.encode(), data) for name, data in entries_of(content))
        if b"<entry>constants.pkl" in flat:
            return "torchscript", flat
        return "pickle" if path.suffix == ".pt" else "pt2", flat
    if path.suffix == ".pt":
        return "pickle", content
    if path.suffix == ".model" and content[4:8] == bytes(4):
        end = 8 + struct.unpack_from("<Q", content)[0]
        return "safetensors", struct.pack("<Q", len(content) - end) + content[8:end].rstrip()
    return None, b""


for number, path in enumerate(path for folder in sys.argv[2:] for path in sorted(Path(folder).iterdir())):
    parser, seed = seed_from(path)
    if parser and len(seed) <= LARGEST:
        output_path(parser).mkdir(exist_ok=True)
        (output_path(parser) / f"{number}-{path.stem}").write_bytes(seed)
