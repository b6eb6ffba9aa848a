"""Whisper as the recipe exports it, and its transcript of the spoken sample of the demo."""

import sys
from pathlib import Path

import torch
from export_whisper import export_whisper
from scipy.io import wavfile
from transformers import AutoProcessor, WhisperForConditionalGeneration

from values import output_path, write_json

NAME = "openai/whisper-tiny"

model = WhisperForConditionalGeneration.from_pretrained(NAME, dtype=torch.float32)
processor = AutoProcessor.from_pretrained(NAME)
processor.tokenizer.save_pretrained(output_path(""))

rate, samples = wavfile.read(Path(__file__).parents[2] / "web/models/speech.wav")
features = processor(samples / 32768, sampling_rate=rate, return_tensors="pt").input_features
tokens = model.generate(features, language="en", task="transcribe")[0].tolist()
start = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]
write_json(
    "whisper",
    {
        "prompt": processor.tokenizer.convert_tokens_to_ids(start),
        "stop": processor.tokenizer.eos_token_id,
        "tokens": [token for token in tokens if token < processor.tokenizer.eos_token_id],
        "text": processor.tokenizer.decode(tokens, skip_special_tokens=True),
    },
)
export_whisper(model, processor.feature_extractor, output_path(""), sys.argv[2])
