"""Exports Whisper as two programs: an encoder of 30 seconds of 16 kHz audio, and a decoder for Program.generate."""

from pathlib import Path
from typing import Any

import torch
from export_decoder import command_line, example_tokens, save
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention
from transformers import AutoProcessor, WhisperForConditionalGeneration

PROMPT_LENGTH = 4  # The start, the language, the task, and "no timestamps".


def split_heads(states: Tensor, heads: int) -> Tensor:
    return torch.unflatten(states, -1, (heads, -1)).transpose(-3, -2)


class Encoder(nn.Module):
    """From samples to the keys and values that each layer of the decoder attends to, so that they are made once."""

    def __init__(self, model: Any, features: Any) -> None:
        super().__init__()
        self.encoder = model.model.encoder
        attentions = [layer.encoder_attn for layer in model.model.decoder.layers]
        self.projections = nn.ModuleList(each for layer in attentions for each in (layer.k_proj, layer.v_proj))
        self.heads = model.config.decoder_attention_heads
        self.hop = features.hop_length
        self.window = nn.Buffer(torch.hann_window(features.n_fft))
        self.filters = nn.Buffer(torch.tensor(features.mel_filters, dtype=torch.float32).t().contiguous())

    def forward(self, samples: Tensor) -> Tensor:
        spectrum = torch.stft(samples, len(self.window), self.hop, window=self.window, return_complex=True)
        levels = (self.filters @ spectrum[:, :-1].abs().square()).clamp(min=1e-10).log10()
        levels = (levels.maximum(levels.max() - 8) + 4) / 4
        states = self.encoder(levels[None]).last_hidden_state
        return torch.stack([split_heads(project(states), self.heads) for project in self.projections])


class Decoder(nn.Module):
    """Whisper's decoder around a static cache. transformers' own wrapper would project the audio for each token."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        config = model.config
        self.decoder = model.model.decoder
        self.head = model.proj_out
        self.heads = config.decoder_attention_heads
        for layer in self.decoder.layers:
            del layer.encoder_attn.k_proj, layer.encoder_attn.v_proj
        shape = (config.decoder_layers, 2, 1, self.heads, config.max_target_positions, config.d_model // self.heads)
        self.cache = nn.Buffer(torch.zeros(shape), persistent=False)
        # Tokens that are never chosen, and in the second row also those that cannot start a transcript.
        self.suppressed = nn.Buffer(torch.zeros(2, config.vocab_size, dtype=torch.bool))
        self.suppressed[:, model.generation_config.suppress_tokens or []] = True
        self.suppressed[1, model.generation_config.begin_suppress_tokens or []] = True

    def attend(self, attention: Any, states: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None) -> Any:
        mixed = scaled_dot_product_attention(split_heads(attention.q_proj(states), self.heads), keys, values, mask)
        return attention.out_proj(mixed.transpose(1, 2).flatten(2))

    def forward(self, input_ids: Tensor, cache_position: Tensor, audio: Tensor) -> Any:
        positions = nn.functional.embedding(cache_position, self.decoder.embed_positions.weight)
        states = self.decoder.embed_tokens(input_ids) + positions
        mask = torch.arange(self.cache.shape[-2]) <= cache_position[:, None]
        for i, layer in enumerate(self.decoder.layers):
            normal = layer.self_attn_layer_norm(states)
            keys = self.cache[i, 0].index_copy_(
                2, cache_position, split_heads(layer.self_attn.k_proj(normal), self.heads)
            )
            values = self.cache[i, 1].index_copy_(
                2, cache_position, split_heads(layer.self_attn.v_proj(normal), self.heads)
            )
            states = states + self.attend(layer.self_attn, normal, keys, values, mask)
            normal = layer.encoder_attn_layer_norm(states)
            states = states + self.attend(layer.encoder_attn, normal, audio[2 * i], audio[2 * i + 1], None)
            states = states + layer.fc2(layer.activation_fn(layer.fc1(layer.final_layer_norm(states))))
        logits = self.head(self.decoder.layer_norm(states[:, -1:]))
        return logits.masked_fill(self.suppressed[(cache_position[-1:] == PROMPT_LENGTH - 1).long()], -torch.inf)


def export_whisper(model: Any, features: Any, folder: Path, weights: str = "float32") -> None:
    encoder = Encoder(model.eval(), features)
    samples = torch.zeros(features.n_samples)
    with torch.no_grad():
        audio = encoder(samples)
    save(encoder, {"samples": samples}, weights, folder / "encoder.pt2")
    save(Decoder(model), {**example_tokens(), "audio": audio}, weights, folder / "decoder.pt2")


if __name__ == "__main__":
    options = command_line(__doc__).parse_args()
    processor = AutoProcessor.from_pretrained(options.model)  # type: ignore[no-untyped-call]
    processor.tokenizer.save_pretrained(options.folder)
    pretrained = WhisperForConditionalGeneration.from_pretrained(options.model, dtype=torch.float32)
    export_whisper(pretrained, processor.feature_extractor, options.folder, options.weights)
