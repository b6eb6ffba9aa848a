"""Small TorchScript archives: the language, modules with state, and what tracing and freezing write."""

# TorchScript in PyTorch 2.5 needs the annotations of `typing`.
# ruff: noqa: UP006, UP007, UP035, UP045

from typing import Dict, Final, List, Optional, Tuple

import torch
from torch import Tensor, nn

from exporting import randomize_norms
from script_language_cases import CASES, Color, Counter, random
from scripting import save_script
from values import output_path

torch.manual_seed(0)

for name, (function, calls) in CASES.items():
    path = str(output_path(f"{name}.pt"))
    torch.jit.script(function).save(path)
    save_script(name, torch.jit.load(path), calls)


class Residual(nn.Module):
    def __init__(self):
        super().__init__()
        self.first = nn.Sequential(nn.Conv2d(3, 8, 3, padding=1), nn.BatchNorm2d(8), nn.ReLU(inplace=True))
        self.second = nn.Sequential(nn.Conv2d(8, 8, 1), nn.BatchNorm2d(8))
        self.head = nn.Sequential(nn.Dropout(0.0), nn.Linear(8, 4))

    def forward(self, x):
        x = self.first(x)
        y = self.second(x)
        y += x
        return self.head(y.relu_().mean((2, 3)).view(x.size(0), -1))


images = [(random(1, 3, 6, 6),), (random(2, 3, 9, 5),)]
residual = randomize_norms(Residual()).eval()
save_script("scripted", residual, [*images, (random(3, 6, 6),), ["train"], *images, ["eval"], *images])
save_script(
    "traced", torch.jit.trace(residual, images[0]), images, _extra_files={"labels/en.txt": "cat\ndög", "empty": ""}
)
save_script("frozen", torch.jit.freeze(torch.jit.script(residual)), images)
save_script("saved_in_training", residual.train(), [["eval"], *images])
save_script("wide", nn.Linear(64, 64).eval(), [(random(64),), (random(2, 64),)])


class Broadcasting(nn.Module):
    """The first call suggests that each sum has two operands of one shape."""

    def __init__(self):
        super().__init__()
        self.linear = nn.Linear(4, 4)
        self.conv = nn.Conv1d(2, 2, 1)

    def forward(self, x, y):
        return (self.linear(x) + y).relu(), (self.conv(x) + y).sigmoid()


shapes = [(3, 2, 4), (3, 2, 4)], [(1, 2, 4), (3, 2, 4)], [(3, 2, 4), (1, 1, 4)], [(2, 4), (3, 2, 4)]
pairs = [(random(*x), random(*y)) for x, y in shapes]
save_script("broadcasting", Broadcasting().eval(), [*pairs, (pairs[0][0], pairs[0][1].double())])


class Streaming(nn.Module):
    state: Optional[Tuple[Tensor, Tensor]]
    history: List[float]
    width: Final[int] = 6

    def __init__(self):
        super().__init__()
        self.front = nn.Linear(3, self.width)
        self.lstm = nn.LSTM(self.width, 5, num_layers=2, batch_first=True)
        self.head = nn.Linear(5, 1)
        self.register_buffer("total", torch.zeros(1))
        self.state = None
        self.history = []
        self.gain = 1.0

    def forward(self, chunk):
        y, state = self.lstm(self.front(chunk).tanh(), self.state)
        self.state = state
        score = self.head(y[:, -1]).sigmoid() * self.gain
        self.total += score.sum()
        self.history.append(float(score[0, 0]))
        return score

    @torch.jit.export
    def report(self):
        return len(self.history), self.total * 2, self.head.weight.sum()

    @torch.jit.export
    def reset(self, gain: float = 1.0):
        self.state = None
        self.history.clear()
        self.gain = gain
        self.head.weight.mul_(2)


chunks = [(torch.randn(1, 1 + i % 4, 3),) for i in range(100)]
save_script("streaming", Streaming().eval(), [["report"], *chunks, ["report"], ["reset", 0.5], *chunks[:5], ["report"]])


class Greedy(nn.Module):
    def __init__(self):
        super().__init__()
        self.embedding = nn.Embedding(12, 8)
        self.cell = nn.GRUCell(8, 8)
        self.head = nn.Linear(8, 12)
        self.head.weight = self.embedding.weight

    def forward(self, prompt: Tensor, stop: int, limit: int = 20, banned: Optional[List[int]] = None):
        hidden = torch.zeros(1, 8)
        for token in prompt:
            hidden = self.cell(self.embedding(token)[None], hidden)
        tokens: List[int] = []
        while len(tokens) < limit:
            scores = self.head(hidden)[0]
            for seen in tokens[-3:] if banned is None else tokens[-3:] + banned:
                scores[seen] = -float("inf")
            best = scores.argmax()
            if int(best) == stop:
                break
            tokens.append(int(best))
            hidden = self.cell(self.embedding(best)[None], hidden)
        return tokens, hidden


prompt = torch.tensor([1, 5, 2])
save_script("greedy", Greedy().eval(), [*[(prompt + stop % 3, stop) for stop in range(8)], (prompt, 0, 6, [3, 4])])


@torch.jit.interface
class Layer(nn.Module):
    def forward(self, input: Tensor) -> Tensor:
        pass


class Restored(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = {"a": torch.ones(3)}

    def forward(self, x):
        return x + self.table["a"]

    @torch.jit.export
    def __getstate__(self):
        return self.table["a"] * 2, self.training

    @torch.jit.export
    def __setstate__(self, state: Tuple[Tensor, bool]):
        self.table = {"a": state[0] + 1}
        self.training = state[1]


class Containers(nn.Module):
    cache: Dict[int, Tensor]

    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleList([nn.Linear(3, 3), nn.Linear(3, 3)])
        self.side = nn.Linear(3, 3)
        self.named = nn.ModuleDict({"a b": nn.Tanh(), "c": Restored()})
        self.offsets = [torch.zeros(3), torch.ones(3)]
        self.cache = {}
        self.counter = Counter(0)
        self.color = Color.GREEN

    def forward(self, inputs: Dict[str, List[Tensor]], which: int):
        layer: Layer = self.layers[which]
        x = layer.forward(inputs["x"][0]) + self.side(inputs["x"][1]) + self.offsets[0]
        for module in self.named.values():
            x = module(x)
        self.offsets[which].add_(1)
        self.cache[which] = x
        return (
            {"x": x, "sum": torch.stack(list(self.cache.values()))},
            self.counter.add(x).count,
            self.color == Color.GREEN,
        )


inputs = {"x": [random(3), random(2, 3)]}
save_script("containers", Containers().eval(), [(inputs, 0), (inputs, 1), (inputs, 0)])

encoder = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True)
tokens = [(random(1, 4, 8),), (random(2, 5, 8),)]
save_script("attention", nn.TransformerEncoder(encoder, 2).eval(), tokens)
save_script("attention_traced", torch.jit.trace(nn.TransformerEncoderLayer(8, 2, 16).eval(), tokens[0]), tokens)


class Layers(nn.Module):
    def __init__(self):
        super().__init__()
        self.image = nn.Sequential(
            *[nn.Conv2d(3, 4, 3, padding="same", padding_mode="reflect"), nn.GroupNorm(2, 4), nn.PReLU()],
            *[nn.Upsample(scale_factor=1.5, mode="bilinear"), nn.ConvTranspose2d(4, 4, 2, 2), nn.InstanceNorm2d(4)],
            *[nn.MaxPool2d(2), nn.PixelShuffle(2), nn.AdaptiveAvgPool2d((3, 4)), nn.Flatten(1, 2), nn.Softmax(-1)],
        )
        self.gru = nn.GRU(4, 3, bidirectional=True)

    def forward(self, x):
        return self.gru(self.image(x))


layers = Layers().eval()
save_script("layers", layers, images)
save_script("layers_traced", torch.jit.trace(layers, images[0]), images)

library = torch.library.Library("sample", "DEF")
library.define("triple(Tensor x) -> Tensor")
library.impl("triple", lambda x: x * 3, "CPU")


class Unsupported(nn.Module):
    def __init__(self, is_needed):
        super().__init__()
        self.is_needed = is_needed

    def forward(self, x, is_asked: bool = False):
        if self.training or self.is_needed:
            x = torch.ops.sample.triple(x)
        return x.to_sparse().to_dense() if is_asked else x + 1


save_script("unreached", Unsupported(False).eval(), [(random(2),)])
torch.jit.script(Unsupported(True)).save(str(output_path("unsupported.pt")))
