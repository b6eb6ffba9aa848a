"""Goes on with the training that each checkpoint of a folder holds, and saves it again."""

import sys
from pathlib import Path

import torch
from torch import nn, optim
from torch.optim import lr_scheduler as schedulers

SCHEDULERS = {
    "SGD": lambda optimizer: schedulers.MultiStepLR(optimizer, [100]),
    "Adam": lambda optimizer: schedulers.CosineAnnealingLR(optimizer, 100),
    "AdamW": lambda optimizer: schedulers.SequentialLR(
        optimizer, [schedulers.LinearLR(optimizer), schedulers.ExponentialLR(optimizer, 1)], [100]
    ),
    "RMSprop": lambda optimizer: schedulers.StepLR(optimizer, 100),
}

for path in list(Path(sys.argv[1]).glob("*.pt")):
    saved = torch.load(path, weights_only=True)
    model = nn.Sequential(nn.Linear(4, 8, bias=False), nn.BatchNorm1d(8), nn.Tanh(), nn.Linear(8, 2))
    # Every setting comes from the checkpoint.
    optimizer = getattr(optim, path.stem)(model.parameters())
    parts = {"model": model, "optimizer": optimizer, "scheduler": SCHEDULERS[path.stem](optimizer)}
    for name, part in parts.items():
        part.load_state_dict(saved[name])
    for _ in range(saved["steps"]):
        optimizer.zero_grad()
        nn.functional.mse_loss(model(saved["inputs"]), saved["targets"]).backward()
        optimizer.step()
        parts["scheduler"].step()
    torch.save({name: part.state_dict() for name, part in parts.items()}, path)
