"""Exports a Hugging Face language model, with a static key-value cache, for Program.generate."""

import argparse
import io
import zipfile
from pathlib import Path
from typing import Any

import torch
from narrow_weights import FORMATS, narrow_weights
from torch import Tensor, nn
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.integrations.executorch import TorchExportableModuleWithStaticCache


def with_static_cache(model: Any, cache_length: int) -> nn.Module:
    """transformers' own wrapper, made to give the logits of the last token only."""
    model.generation_config.update(use_cache=True, cache_implementation="static")
    model.get_output_embeddings().register_forward_pre_hook(lambda _, inputs: inputs[0][:, -1:])
    decoder: nn.Module = TorchExportableModuleWithStaticCache(model.eval(), batch_size=1, max_cache_len=cache_length)
    return decoder


def save(module: nn.Module, inputs: dict[str, Tensor], weights: str, path: Path) -> None:
    """Exports with keyword inputs, where `input_ids` and `cache_position` may have any length."""
    shapes: Any = torch.export.ShapesCollection()  # type: ignore[no-untyped-call]
    for name in inputs.keys() & {"input_ids", "cache_position"}:
        shapes[inputs[name]] = {inputs[name].dim() - 1: torch.export.Dim.DYNAMIC}
    if weights != "float32":
        narrow_weights(module, weights)
    with torch.no_grad():
        program = torch.export.export(module.eval(), (), inputs, dynamic_shapes=shapes)
    program.example_inputs = None
    stored = io.BytesIO()
    torch.export.save(program, stored)
    # The empty cache is saved too. Deflated, it takes no room, and the weights can still be read in place.
    with zipfile.ZipFile(stored) as source, zipfile.ZipFile(path, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            shrinks = name.endswith(".json") or data == bytes(len(data))
            target.writestr(name, data, zipfile.ZIP_DEFLATED if shrinks else zipfile.ZIP_STORED)


def example_tokens() -> dict[str, Tensor]:
    return {"input_ids": torch.zeros(1, 3, dtype=torch.int64), "cache_position": torch.arange(3)}


def export_decoder(model: Any, path: Path, weights: str = "float32", cache_length: int = 512) -> None:
    save(with_static_cache(model, cache_length), example_tokens(), weights, path)


def command_line(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("model", help="a name on the Hugging Face hub, or a folder")
    parser.add_argument("folder", type=Path, help="where the program and the tokenizer go")
    parser.add_argument("--weights", choices=["float32", *FORMATS], default="float32")
    return parser


if __name__ == "__main__":
    parser = command_line(__doc__)
    parser.add_argument("--cache-length", type=int, default=512, help="the most tokens in a prompt and its answer")
    options = parser.parse_args()
    AutoTokenizer.from_pretrained(options.model).save_pretrained(options.folder, save_jinja_files=False)
    pretrained = AutoModelForCausalLM.from_pretrained(options.model, dtype=torch.float32)
    export_decoder(pretrained, options.folder / "decoder.pt2", options.weights, options.cache_length)
