"""Runs the docs' Python examples. Arguments: the folder, and JSON with each page's examples.

Each page gets a folder, which starts with the files that examples take for granted.
"""

import contextlib
import json
import sys
from pathlib import Path

import torch
from torch import nn


class Model(nn.Module):
    def __init__(self):
        super().__init__()
        self.features = nn.Sequential(nn.Conv2d(3, 4, 8, stride=8), nn.ReLU(), nn.AdaptiveAvgPool2d(1), nn.Flatten())
        self.fc = nn.Linear(4, 10)

    def forward(self, x):
        return self.fc(self.features(x))


def write_givens(model, example):
    batch = (example.repeat(2, 1, 1, 1),)
    program = torch.export.export(model, batch, dynamic_shapes=({0: torch.export.Dim.DYNAMIC},))
    torch.export.save(program, "model.pt2")
    torch.save({"model": model.state_dict(), "epoch": 3}, "model.pt")
    torch.save(model.features, "whole_module.pt")
    return {"torch": torch, "nn": nn, "model": model, "example": example, "args": batch, "kwargs": {}}


torch.manual_seed(0)
for page, examples in json.loads(sys.argv[2]).items():
    folder = Path(sys.argv[1], page)
    folder.mkdir(parents=True)
    with contextlib.chdir(folder):
        names = write_givens(Model().eval(), torch.randn(1, 3, 224, 224))
        for number, code in enumerate(examples):
            # A file, since TorchScript reads a function's source.
            script = Path(f"example_{number}.py").absolute()
            script.write_text(code)
            exec(compile(code, script, "exec"), names)
