"""The three models of tests/support/training-models.js. The same seed gives both the same weights and batches."""

import torch
from torch import nn


class LanguageModel(nn.Module):
    def __init__(self):
        super().__init__()
        self.tokens = nn.Embedding(64, 64)
        self.positions = nn.Parameter(torch.randn(32, 64))
        self.encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(64, 4, 256, 0.0, batch_first=True), 2)
        self.head = nn.Linear(64, 64)

    def forward(self, ids):
        return self.head(self.encoder(self.tokens(ids) + self.positions)).flatten(0, 1)


def stage(inputs, outputs):
    return nn.Conv2d(inputs, outputs, 3, padding=1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(), nn.MaxPool2d(2)


def adam(parameters):
    return torch.optim.Adam(parameters, lr=1e-3)


MODELS = {
    "mlp": (
        lambda: nn.Sequential(nn.Linear(784, 256), nn.ReLU(), nn.Linear(256, 128), nn.ReLU(), nn.Linear(128, 10)),
        adam,
        lambda: (torch.randn(64, 784), torch.randint(10, [64])),
    ),
    "cnn": (
        lambda: nn.Sequential(*stage(1, 16), *stage(16, 32), nn.Flatten(), nn.Linear(32 * 7 * 7, 10)),
        lambda parameters: torch.optim.SGD(parameters, lr=1e-3, momentum=0.9),
        lambda: (torch.randn(32, 1, 28, 28), torch.randint(10, [32])),
    ),
    "transformer": (LanguageModel, adam, lambda: (torch.randint(64, [16, 32]), torch.randint(64, [16 * 32]))),
}


def start_training(name, batch_count):
    """Gives a function that takes a step on the next batch, and returns its loss."""
    make_model, make_optimizer, make_batch = MODELS[name]
    torch.manual_seed(0)
    model = make_model()
    optimizer = make_optimizer(model.parameters())
    batches = [make_batch() for _ in range(batch_count)]

    def step():
        inputs, labels = batches[0]
        batches.append(batches.pop(0))
        optimizer.zero_grad()
        loss = nn.functional.cross_entropy(model(inputs), labels)
        loss.backward()
        optimizer.step()
        return loss.item()

    return step
