"""Programs that any version of PyTorch can export, as they are and as if they had been exported on a GPU."""

import zipfile
from unittest import mock

import torch
from torch import nn
from torch.export import Dim
from torch.nn import functional as F

from exporting import Lambda, randomize_norms, save_case
from values import encode, output_path, write_json

torch.manual_seed(0)
randn = torch.randn
aten = torch.ops.aten


def move_to_gpu(name):
    """Changes the device wherever the program names it. Only the pickles have been saved with the GPU's name."""
    path = output_path(f"{name}.pt2")
    with zipfile.ZipFile(path) as archive:
        entries = {entry: archive.read(entry) for entry in archive.namelist()}
    assert any(b'"type": "cpu"' in content for content in entries.values())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for entry, content in entries.items():
            archive.writestr(entry, content.replace(b'"type": "cpu"', b'"type": "cuda"'))


def case(name, module, *args, **options):
    save_case(name, randomize_norms(module), args, records_state=True, **options)
    with mock.patch("torch.serialization.location_tag", return_value="cuda:0"):
        save_case(f"{name}_on_gpu", module, args, records_state=True, **options)
    move_to_gpu(f"{name}_on_gpu")


def kernel_case(name, on_gpu, on_cpu, *args):
    """Decomposing on a GPU leaves calls of its own kernels, which can be traced here but not run."""
    torch.export.save(torch.export.export(Lambda(on_gpu), args), output_path(f"{name}.pt2"))
    move_to_gpu(name)
    write_json(name, {"calls": [{"inputs": encode(list(args), keeps_layout=True), "output": encode(on_cpu(*args))}]})


def constants(self, x, *, gain):
    positions = torch.arange(x.shape[1], device=x.device).to(x.device, x.dtype)
    return {
        "y": (x * self.hidden + self.plain + positions).clamp(max=float("inf")) * gain,
        "low": x.clamp(min=-float("inf")),
    }


def count(self, x):
    self.total.add_(x.sum())
    return x + self.total


def branch(self, x):
    return torch.cond(x.sum() > 0, lambda x: x.relu(), lambda x: x.cos(), (self.linear(x),))


def attend(self, x):
    q, k, v = self.qkv(x).unflatten(-1, (3, 2, 4)).permute(2, 0, 3, 1, 4).unbind()
    return F.scaled_dot_product_attention(q, k, v, is_causal=True).transpose(1, 2).flatten(2)


convolutional = nn.Sequential(nn.Conv2d(2, 3, 3), nn.BatchNorm2d(3), nn.ReLU(), nn.Flatten(), nn.Linear(12, 2))
case(
    "unbounded_batch",
    convolutional,
    randn(2, 2, 4, 4),
    dynamic_shapes=({0: Dim("batch")},),
    more_calls=[(randn(5, 2, 4, 4),)],
)
holder = Lambda(constants)
holder.register_buffer("hidden", randn(3), persistent=False)
holder.plain = randn(3)
case("constants", holder, randn(2, 3), kwargs={"gain": randn(3)})
case("stateful", Lambda(count, total=torch.zeros(())), randn(3), more_calls=[(randn(3),)])
case("cond", Lambda(branch, linear=nn.Linear(3, 3)), torch.ones(2, 3), more_calls=[(-torch.ones(2, 3),)])
length = {1: 2 * Dim("half", max=16)}
case(
    "attention",
    Lambda(attend, qkv=nn.Linear(8, 24)),
    randn(2, 6, 8),
    dynamic_shapes=(length,),
    more_calls=[(randn(2, 10, 8),)],
)

heads = [randn(2, 8, 3, 8).transpose(1, 2) for _ in range(3)]
kernel_case(
    "efficient_attention",
    lambda self, q, k, v, bias: (
        aten._scaled_dot_product_efficient_attention(q, k, v, bias, False, scale=0.3)[0].transpose(1, 2).view(16, 24)
    ),
    lambda q, k, v, bias: F.scaled_dot_product_attention(q, k, v, bias, scale=0.3).transpose(1, 2).reshape(16, 24),
    *heads,
    randn(2, 3, 8, 8),
)
kernel_case(
    "flash_attention",
    lambda self, q, k, v: aten._scaled_dot_product_flash_attention(q, k, v, 0.0, True)[0],
    lambda q, k, v: F.scaled_dot_product_attention(q, k, v, is_causal=True),
    *heads,
)
kernel_case(
    "cudnn_batch_norm",
    lambda self, x, *values: aten.cudnn_batch_norm(x, *values, False, 0.1, 1e-3)[0],
    lambda x, weight, bias, mean, variance: F.batch_norm(x, mean, variance, weight, bias, eps=1e-3),
    randn(2, 3, 4, 4),
    *[torch.rand(3) for _ in range(4)],
)
