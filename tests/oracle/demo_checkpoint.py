"""Runs the Python that the digit demo shows on its download. Arguments: the download's folder, and that code."""

import contextlib
import sys

import torch
from sklearn.datasets import load_digits

from values import write_json

HELD_OUT = 360

names = {}
with contextlib.chdir(sys.argv[1]):
    exec(sys.argv[2], names)
digits = load_digits()
images = torch.tensor(digits.images[-HELD_OUT:], dtype=torch.float32).unsqueeze(1) / 16
predictions = names["model"].eval()(images).argmax(1)
write_json("accuracy", (predictions == torch.tensor(digits.target[-HELD_OUT:])).float().mean().item())
