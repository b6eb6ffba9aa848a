"""A program whose operators only a user can supply."""

import torch

from exporting import Lambda, save_case


@torch.library.custom_op("demo::scale", mutates_args=())
def scale(x: torch.Tensor, factor: float, *, flip_sign: bool = False) -> torch.Tensor:
    return x * (-factor if flip_sign else factor)


@torch.library.custom_op("demo::halves", mutates_args=())
def halves(x: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    return x[:2].clone(), x[2:].clone()


scale.register_fake(lambda x, factor, flip_sign=False: torch.empty_like(x))
halves.register_fake(lambda x: (x.new_empty(2), x.new_empty(2)))


def forward(self, x):
    first, second = halves(scale(scale(x, 1.5), 2.0, flip_sign=True))
    return first - second


save_case("custom", Lambda(forward), (torch.arange(4.0),))
