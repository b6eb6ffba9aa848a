"""Ways to build a model for a test, each giving the arguments of save_case."""

import sys

import timm
import torch
import torchvision
import transformers
from torch.export import Dim

from exporting import randomize_norms, save_case
from pretrained import photo


def on_images(module, size=96, dynamic_batch=False):
    if not dynamic_batch:
        return {"module": randomize_norms(module), "args": (photo(size),)}
    options = {"dynamic_shapes": ({0: Dim.DYNAMIC},), "more_calls": [(torch.randn(3, 3, size, size),)]}
    return {"module": randomize_norms(module), "args": (photo(size, 2),), **options}


def vision(name, size=96, dynamic_batch=False, **options):
    return lambda: on_images(torchvision.models.get_model(name, **options), size, dynamic_batch)


def from_timm(name, size=224):
    return lambda: on_images(timm.create_model(name), size)


def tokens(batch, length):
    mask = torch.ones(batch, length, dtype=torch.int64)
    mask[-1, length - 2 :] = 0
    return {"input_ids": torch.randint(5, 99, (batch, length)), "attention_mask": mask}


def with_keywords(module, make_inputs, dynamic_dims=()):
    """make_inputs takes a batch size and a length. With dynamic_dims, a second call has other sizes."""
    case = {"module": module, "args": (), "kwargs": make_inputs(2, 9)}
    if dynamic_dims:
        case["dynamic_shapes"] = {key: dict.fromkeys(dynamic_dims, Dim.DYNAMIC) for key in case["kwargs"]}
        case["more_calls"] = [((), make_inputs(3, 21))]
    return case


def pretrained(auto_class, name, make_inputs, dynamic_dims=(), **config):
    return lambda: with_keywords(
        getattr(transformers, auto_class).from_pretrained(name, **config), make_inputs, dynamic_dims
    )


SMALL = {
    "vocab_size": 100,
    "hidden_size": 64,
    "intermediate_size": 96,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
}


def small(model_class, make_inputs=tokens, dynamic_dims=(0, 1), **config):
    """A transformers architecture with seeded weights."""

    def build():
        architecture = getattr(transformers, model_class)
        module = architecture(architecture.config_class(**SMALL | config | {"use_cache": False}))
        return with_keywords(module, make_inputs, dynamic_dims)

    return build


def with_decoder(make_inputs):
    return lambda batch, length: (
        make_inputs(batch, length) | {"decoder_input_ids": torch.randint(5, 99, (batch, length - 3))}
    )


def sound(_, length):
    return {"input_values": torch.randn(1, 500 * length)}


def pixels(size):
    return lambda batch, _: {"pixel_values": photo(size, batch)}


def save_all(architectures):
    """Names after the folder on the command line pick some."""
    for name in sys.argv[2:] or architectures:
        torch.manual_seed(0)
        save_case(name, **architectures[name]())
