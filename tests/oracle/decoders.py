"""A pretrained language model as the recipe exports it. Arguments: the folder, the model's name, and the weights."""

import sys

import torch
from export_decoder import export_decoder
from transformers import AutoModelForCausalLM, AutoTokenizer

from public_domain import TEXTS
from values import output_path, write_json

CACHE_LENGTH = 512

name, weights = sys.argv[2:]
model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
tokenizer = AutoTokenizer.from_pretrained(name)
tokenizer.save_pretrained(output_path(""), save_jinja_files=False)

if weights == "float32":
    texts = [tokenizer(text, return_tensors="pt").input_ids for text in TEXTS]
    prompt = texts[1][:, :24]
    tokens = model.generate(prompt, do_sample=False, max_new_tokens=64, eos_token_id=None)
    with torch.no_grad():
        one_token = model(prompt[:, :1]).past_key_values
        losses = [model(text, labels=text).loss * (text.numel() - 1) for text in texts]
    write_json(
        "decoder",
        {
            "prompt": prompt[0].tolist(),
            "greedy": tokens[0, prompt.numel() :].tolist(),
            "texts": [text[0].tolist() for text in texts],
            "perplexity": (sum(losses) / sum(text.numel() - 1 for text in texts)).exp().item(),
            "cacheBytes": sum(layer.keys.nbytes + layer.values.nbytes for layer in one_token.layers) * CACHE_LENGTH,
            "weightBytes": sum(parameter.nbytes for parameter in model.parameters()),
        },
    )
export_decoder(model, output_path("decoder.pt2"), weights, CACHE_LENGTH)
