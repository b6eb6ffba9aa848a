"""Milliseconds for training steps of three models. Arguments: the folder and the number of threads."""

import sys
import timeit

import torch

from training_models import MODELS, start_training
from values import write_json

WARM_UP = 10

torch.set_num_threads(int(sys.argv[2]))
times = {name: timeit.repeat(start_training(name, 1), number=1, repeat=WARM_UP + 30)[WARM_UP:] for name in MODELS}
write_json("timings", {name: [1000 * time for time in samples] for name, samples in times.items()})
