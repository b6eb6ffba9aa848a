"""Stores a model's linear and embedding weights in 16, 8 or 4 bits, using only plain PyTorch operators."""

import torch
from torch import Tensor, nn

FORMATS = ("float16", "bfloat16", "int8", "int4")
# How many weights along the depth share a scale. A row that does not divide so is int8, with one scale.
INT8_GROUP, INT4_GROUP = 256, 32
# With fewer rows, the means and deviations would take over a tenth as much room as int4 codes.
LEAST_STANDARDIZED_ROWS = 128


class NarrowMatrix(nn.Module):
    """A matrix of (outputs, depth), which forward() widens to float32."""

    codes: Tensor
    scales: Tensor
    spreads: Tensor
    centers: Tensor

    def __init__(self, rows: Tensor, form: str) -> None:
        super().__init__()
        self.form = "int8" if form == "int4" and rows.shape[1] % INT4_GROUP != 0 else form
        self.is_standardized = self.form == "int4" and len(rows) >= LEAST_STANDARDIZED_ROWS
        if self.is_standardized:
            # What all rows have in common would take up the few codes.
            spreads, centers = torch.std_mean(rows, 0, correction=0)
            self.register_buffer("spreads", spreads.clamp_min(1e-20), persistent=False)
            self.register_buffer("centers", centers, persistent=False)
            rows = (rows - centers) / self.spreads
        if self.form == "int8":
            groups = torch.unflatten(rows, 1, (-1, INT8_GROUP) if rows.shape[1] % INT8_GROUP == 0 else (1, -1))
            scales = groups.abs().amax(2, keepdim=True) / 127
            codes = (groups / scales).nan_to_num(0, 0, 0).round().to(torch.int8)
        elif self.form == "int4":
            # The scale takes the sign that maps a group's extreme to -8, so that all sixteen codes are used.
            groups = torch.unflatten(rows, 1, (-1, INT4_GROUP))
            scales = (groups.gather(2, groups.abs().argmax(2, keepdim=True)) / -8).half()
            low, high = (groups / scales).nan_to_num(0, 0, 0).round().clamp(-8, 7).to(torch.int8).chunk(2, 2)
            codes = (low & 15) | (high << 4)
        else:
            codes, scales = rows.to(getattr(torch, form)), torch.empty(0)
        # A loaded program would keep a persistent buffer beside its packed form, for stateDict().
        self.register_buffer("codes", codes.contiguous(), persistent=False)
        self.register_buffer("scales", scales.contiguous(), persistent=False)

    def forward(self) -> Tensor:
        if self.form == "int8":
            return (self.codes * self.scales).flatten(1)
        if self.form == "int4":
            codes = torch.cat([self.codes << 4 >> 4, self.codes >> 4], 2)
            rows = (codes * self.scales.float()).flatten(1)
            return rows * self.spreads + self.centers if self.is_standardized else rows
        return self.codes.float()


def is_transposed(layer: nn.Module) -> bool:
    """GPT-2's Conv1D is a linear layer whose weight is (depth, outputs)."""
    return type(layer).__name__ == "Conv1D"


def narrow_weights(model: nn.Module, form: str) -> None:
    """Takes the weights out of a float32 model, and lends it widened ones for each call. Tied weights stay tied."""
    if form not in FORMATS:
        raise ValueError(f"expected one of {FORMATS}, but got {form!r}")
    layers = [each for each in model.modules() if isinstance(each, nn.Linear | nn.Embedding) or is_transposed(each)]
    users: dict[tuple[Tensor, bool], list[nn.Module]] = {}
    for layer in layers:
        users.setdefault((layer.get_parameter("weight"), is_transposed(layer)), []).append(layer)
    matrices = [NarrowMatrix((weight.t() if transposed else weight).detach(), form) for weight, transposed in users]
    groups = list(users.values())

    def lend(*_: object) -> None:
        for matrix, group in zip(matrices, groups, strict=True):
            widened = matrix()
            for layer in group:
                layer.weight = widened.t() if is_transposed(layer) else widened

    def take_back(*_: object) -> None:
        for layer in layers:
            del layer.weight

    take_back()
    model.narrow_matrices = nn.ModuleList(matrices)
    model.register_forward_pre_hook(lend)
    model.register_forward_hook(take_back)
