"""Writes SmolLM2 in int8, and its tokenizer, to the folder that is its argument."""

import subprocess
import sys

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

subprocess.run(
    [
        sys.executable,
        "-B",
        "scripts/export_decoder.py",
        MODEL,
        sys.argv[1],
        "--weights",
        "int8",
        "--cache-length",
        "1024",
    ],
    check=True,
)
