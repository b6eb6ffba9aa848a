"""A language model in ONNX, with the growing cache that is usual there. Arguments: the folder, and the model's name."""

import sys

import torch
from torch import nn
from transformers import AutoModelForCausalLM, DynamicCache

from values import output_path, write_json


class Decoder(nn.Module):
    """Gives the logits of the last token only, as ours does."""

    def __init__(self, model):
        super().__init__()
        self.body = model.base_model
        # The quantizers pass over a product with a transposed weight.
        self.head = nn.Parameter(model.lm_head.weight.detach().t().contiguous())

    def forward(self, input_ids, past):
        cache = DynamicCache()
        for layer in range(len(past) // 2):
            cache.update(past[2 * layer], past[2 * layer + 1], layer)
        states = self.body(input_ids, past_key_values=cache, use_cache=True).last_hidden_state
        return states[:, -1] @ self.head, *(each for layer in cache.layers for each in (layer.keys, layer.values))


model = AutoModelForCausalLM.from_pretrained(sys.argv[2], dtype=torch.float32).eval()
config = model.config
heads = getattr(config, "num_key_value_heads", config.num_attention_heads)
size = config.hidden_size // config.num_attention_heads
past = [torch.zeros(1, heads, 5, size) for _ in range(2 * config.num_hidden_layers)]
past_length = torch.export.Dim("past", max=500)
torch.onnx.export(
    Decoder(model).eval(),
    (torch.zeros(1, 3, dtype=torch.int64), past),
    output_path("decoder.onnx"),
    dynamic_shapes=({1: torch.export.Dim("tokens", max=500)}, [{2: past_length}] * len(past)),
    external_data=False,
    verbose=False,
)
write_json("decoder", {"emptyCache": [1, heads, 0, size]})
