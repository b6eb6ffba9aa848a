"""Models for the benchmark. Arguments: the folder, the name of a model, and "pt2", "onnx" or "tflite"."""

import sys

import torch
from torch import nn

from exporting import save_case
from pretrained import MODELS
from values import output_path


def batched(name, batch):
    module, args, kwargs = MODELS[name]()

    def repeat(tensor):
        return torch.cat([tensor] * batch)

    return module, tuple(map(repeat, args)), {key: repeat(tensor) for key, tensor in kwargs.items()}


def cropped(name, *sizes):
    module, args, kwargs = MODELS[name]()

    def crop(tensor):
        return tensor[(..., *map(slice, sizes))].clone()

    return module, tuple(map(crop, args)), {key: crop(tensor) for key, tensor in kwargs.items()}


def mlp():
    layers = nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 4)
    return nn.Sequential(*layers), (torch.randn(1, 64),), {}


VARIANTS = {
    "mlp": mlp,
    "resnet18_batch8": lambda: batched("resnet18", 8),
    "mobilenet_v2_batch8": lambda: batched("mobilenet_v2", 8),
    "minilm_batch8": lambda: batched("minilm", 8),
    "resnet18_173x211": lambda: cropped("resnet18", 173, 211),
    "mobilenet_v2_173x211": lambda: cropped("mobilenet_v2", 173, 211),
    "minilm_37": lambda: cropped("minilm", 37),
}


def save(models):
    torch.manual_seed(0)
    module, args, kwargs = models[sys.argv[2]]()
    module.eval()
    if sys.argv[3] == "pt2":
        save_case("model", module, args, kwargs)
    elif sys.argv[3] == "onnx":
        torch.onnx.export(module, args, output_path("model.onnx"), kwargs=kwargs, external_data=False, verbose=False)
    else:
        import litert_torch

        # Its models are fastest on images with their channels last.
        if args and args[0].dim() == 4:
            module, args = (
                litert_torch.to_channel_last_io(module, args=[0]),
                (args[0].permute(0, 2, 3, 1).contiguous(),),
            )
        kwargs = {key: tensor.int() for key, tensor in kwargs.items()}
        litert_torch.convert(module.eval(), args, kwargs).export(str(output_path("model.tflite")))


if __name__ == "__main__":
    save(MODELS | VARIANTS)
