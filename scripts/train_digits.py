"""Trains the digit classifier that `npm start` runs, and writes web/models/digits.pt2 and its data.

The data is "Optical Recognition of Handwritten Digits" by E. Alpaydin and C. Kaynak (UCI Machine Learning
Repository, CC BY 4.0), in the copy that scikit-learn ships: 1,797 images of 8 by 8 pixels.
"""

from pathlib import Path

import torch
from safetensors.torch import save_file
from sklearn.datasets import load_digits
from torch import nn

OUTPUT = Path(__file__).parent.parent / "web/models/digits.pt2"
HELD_OUT = 360
EPOCHS = 30
BATCH = 64


def make_model() -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(1, 16, 3, padding=1),
        nn.BatchNorm2d(16),
        nn.ReLU(),
        nn.Conv2d(16, 32, 3, padding=1),
        nn.BatchNorm2d(32),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.Flatten(),
        nn.Dropout(0.3),
        nn.Linear(32 * 4 * 4, 10),
    )


def train(model: nn.Module, images: torch.Tensor, labels: torch.Tensor) -> None:
    optimizer = torch.optim.AdamW(model.parameters(), lr=3e-3)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, EPOCHS)
    for _ in range(EPOCHS):
        for batch in torch.split(torch.randperm(len(images)), BATCH):
            optimizer.zero_grad()
            torch.autograd.backward(nn.functional.cross_entropy(model(images[batch]), labels[batch]))
            optimizer.step()
        schedule.step()
    model.eval()


def save_data() -> None:
    """For the demo that trains the same model in a page."""
    digits = load_digits()
    images = torch.tensor(digits.images, dtype=torch.uint8).unsqueeze(1).contiguous()
    labels = torch.tensor(digits.target, dtype=torch.uint8)
    save_file({"images": images, "labels": labels}, OUTPUT.with_name("digit_images.safetensors"))


def main() -> None:
    torch.manual_seed(0)
    digits = load_digits()
    images = torch.tensor(digits.images, dtype=torch.float32).unsqueeze(1) / 16
    labels = torch.tensor(digits.target)
    model = make_model()
    train(model, images[:-HELD_OUT], labels[:-HELD_OUT])
    accuracy = (model(images[-HELD_OUT:]).argmax(1) == labels[-HELD_OUT:]).float().mean()
    print(f"{accuracy:.1%} of the {HELD_OUT} held-out digits are right")

    # Two held-out digits are the archive's sample input, since export would fix a batch of one.
    print("The sample digits are", labels[-2:].tolist())
    program = torch.export.export(model, (images[-2:].clone(),), dynamic_shapes=({0: torch.export.Dim("batch")},))
    for node in program.graph.nodes:
        node.meta.pop("stack_trace", None)  # It holds this machine's paths.
    OUTPUT.parent.mkdir(parents=True, exist_ok=True)
    torch.export.save(program, OUTPUT)
    save_data()


if __name__ == "__main__":
    main()
