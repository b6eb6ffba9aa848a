"""Small seeded programs with narrow weights, and small decoders with a static cache."""

import copy

import torch
from export_decoder import export_decoder, with_static_cache
from narrow_weights import FORMATS, narrow_weights
from torch import nn
from torch.nn import functional
from transformers import GPT2Config, GPT2LMHeadModel, LlamaConfig, LlamaForCausalLM
from transformers.integrations.executorch import convert_and_export_with_cache

from exporting import Lambda, record_call, save_case
from values import encode, output_path, write_json

torch.manual_seed(0)
torch.set_grad_enabled(False)
PROMPT = [5, 17, 3, 42, 8, 1, 77]
CACHE_LENGTH = 32


def tied_model(depth, hidden):
    def forward(self, ids):
        states = self.embedding(ids)
        return self.head(states + self.down(functional.gelu(self.up(states))))

    layers = {"up": nn.Linear(depth, hidden), "down": nn.Linear(hidden, depth), "head": nn.Linear(depth, 203, False)}
    model = Lambda(forward, embedding=nn.Embedding(203, depth), **layers)
    model.head.weight = model.embedding.weight
    return model


def save_tied(name, model, **options):
    """Row counts on both sides of a tile and of a block of the kernel."""
    first, *others = [(torch.randint(203, (rows,)),) for rows in (7, 1, 2, 3, 5, 9, 133)]
    save_case(name, model, first, more_calls=others, dynamic_shapes=({0: torch.export.Dim.DYNAMIC},), **options)


def save_narrow_cases():
    for form in FORMATS:
        for depth, hidden in [(37, 3), (64, 512), (288, 50)]:
            model = tied_model(depth, hidden)
            narrow_weights(model, form)
            program = torch.export.export(model, (torch.arange(4),), dynamic_shapes=({0: torch.export.Dim.DYNAMIC},))
            saved = program.run_decompositions() if depth == 64 else program
            torch.export.save(saved, output_path(f"narrow-{form}-{depth}.pt2"))
            calls = [record_call(model, (torch.randint(203, (rows,)),), {}) for rows in (1, 2, 3, 5, 7, 9, 133)]
            write_json(f"narrow-{form}-{depth}", {"calls": calls})
    for dtype in ("float16", "bfloat16"):
        model = tied_model(64, 40).to(getattr(torch, dtype))
        model.up.weight[0, :3] = torch.tensor([1e-7, -3e-6, -0.0])
        save_tied(f"whole-{dtype}", model, records_state=True)

    def with_codes(name, forward, codes, scales):
        save_case(name, Lambda(forward, codes=codes, scales=scales), (torch.randn(6, 64),), records_state=True)

    codes = torch.randint(-128, 128, (20, 64), dtype=torch.int8)
    with_codes(
        "narrow-rows", lambda self, x: functional.linear(x, self.codes.float() * self.scales), codes, torch.rand(20, 1)
    )
    with_codes("narrow-columns", lambda self, x: x @ (self.scales * self.codes), codes.t().contiguous(), torch.rand(20))
    with_codes("wide-scaled-along-depth", lambda self, x: x @ (self.codes * self.scales).t(), codes, torch.rand(64))
    with_codes(
        "wide-zero-points",
        lambda self, x: x @ (self.codes * self.scales * self.scales + self.scales).t(),
        codes,
        torch.rand(20, 1),
    )
    small_groups = codes.view(20, 4, 16), torch.rand(20, 4, 1)
    with_codes("wide-small-groups", lambda self, x: x @ (self.codes * self.scales).flatten(1).t(), *small_groups)
    layer = nn.Linear(8, 4).half()
    layer.weight[1, 2] = torch.inf
    save_case("wide-infinite", layer, (torch.ones(2, 8).half(),))


def save_quantized_cases():
    """Each float32 program, with what it gives once the recipe has rounded its weights."""
    model = tied_model(256, 512)
    save_tied("float", model, records_state=True)
    save_tied("float-decomposed", model, decompose=True)
    ids = (torch.randint(203, (11,)),)
    narrow_weights(model, "int8")
    write_json("rounded", {"calls": [record_call(model, ids, {})]})

    def uses_weight_otherwise(self, x):
        return self.layer(x) @ self.layer.weight + self.layer.weight[3] + self.attention(x, x, x)[0]

    members = {"layer": nn.Linear(33, 21), "attention": nn.MultiheadAttention(33, 3)}
    save_case("float-shared", Lambda(uses_weight_otherwise, **members), (torch.randn(4, 33),))


def greedy_tokens(decoder):
    tokens = list(PROMPT)
    for position in range(CACHE_LENGTH):
        logits = decoder(input_ids=torch.tensor([[tokens[position]]]), cache_position=torch.tensor([position]))
        if position + 1 == len(tokens):
            tokens.append(logits.argmax().item())
    return tokens[len(PROMPT) :]


def save_decoders():
    shared = {"vocab_size": 99, "initializer_range": 0.3, "bos_token_id": 0, "eos_token_id": 0}
    heads = {"num_attention_heads": 4, "num_key_value_heads": 2}
    llama = LlamaForCausalLM(LlamaConfig(hidden_size=32, intermediate_size=64, num_hidden_layers=2, **heads, **shared))
    gpt2 = GPT2LMHeadModel(GPT2Config(n_embd=32, n_layer=1, n_head=2, n_positions=CACHE_LENGTH, **shared))
    for name, model, form in [("llama", llama, "float32"), ("gpt2", gpt2, "float32"), ("gpt2-int4", gpt2, "int4")]:
        decoder = with_static_cache(copy.deepcopy(model), CACHE_LENGTH)
        if form != "float32":
            narrow_weights(decoder, form)
        logits = decoder(input_ids=torch.tensor([PROMPT]), cache_position=torch.arange(len(PROMPT)))
        expected = {"prompt": PROMPT, "greedy": greedy_tokens(decoder), "logits": encode(logits)}
        write_json(f"decoder-{name}", {**expected, "probabilities": (logits.flatten() / 2).softmax(0).tolist()})
        export_decoder(copy.deepcopy(model), output_path(f"decoder-{name}.pt2"), form, CACHE_LENGTH)

    # transformers' own export takes one token at a time.
    cache_config = {"batch_size": 1, "max_cache_len": CACHE_LENGTH}
    llama.generation_config.update(use_cache=True, cache_implementation="static", cache_config=cache_config)
    program = convert_and_export_with_cache(llama.eval(), strict=False)
    torch.export.save(program, output_path("transformers.pt2"))

    counter = Lambda(lambda self, x: x + self.count.add_(1), count=torch.tensor([3.0]))
    save_case("counter", counter, (torch.zeros(2),), more_calls=[(torch.zeros(2),)])


save_narrow_cases()
save_quantized_cases()
save_decoders()
