"""Writes Whisper in int8, and its tokenizer, to the folder that is its argument."""

import subprocess
import sys

MODEL = "openai/whisper-tiny"

subprocess.run([sys.executable, "-B", "scripts/export_whisper.py", MODEL, sys.argv[1], "--weights", "int8"], check=True)
