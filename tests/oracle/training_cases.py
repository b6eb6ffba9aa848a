"""The loss curves of three models."""

from training_models import MODELS, start_training
from values import write_json

BATCHES = 5

for name in MODELS:
    step = start_training(name, BATCHES)
    write_json(name, {"batches": BATCHES, "losses": [step() for _ in range(50)]})
