"""One program under many names. Entries are named after the file, so its name moves the zip directory's records."""

import torch

from exporting import save_case

for length in range(1, 25):
    save_case("m" * length, torch.nn.Linear(2, 2), (torch.ones(2),))
