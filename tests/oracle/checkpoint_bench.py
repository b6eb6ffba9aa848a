"""Writes the files of tests/bench/checkpoints.js, or given one's name, prints how many seconds torch.load takes."""

import sys
import time

import torch
from safetensors.torch import save_file

from values import output_path

MATRIX = (1000, 1000)  # 4 MB

if len(sys.argv) > 2:
    start = time.perf_counter()
    loaded = torch.load(output_path(sys.argv[2]))
    print(time.perf_counter() - start)
else:
    torch.manual_seed(0)
    noise = torch.randn(MATRIX)
    weights = {f"layers.{i}.weight": noise + i for i in range(750)}
    first = dict(list(weights.items())[:250])
    torch.save(weights, output_path("3gb.pt"))
    torch.save(first, output_path("1gb.pt"))
    save_file(first, output_path("1gb.safetensors"))
    for count in (10_000, 100_000):
        torch.save({f"layers.{i}.weight": noise[0, :16] + i for i in range(count)}, output_path(f"{count}.pt"))
