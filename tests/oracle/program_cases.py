"""Small programs, each about one thing that a file can hold or a pass can get wrong."""

import collections
import math

import torch
from torch import nn
from torch.export import Dim
from torch.nn import functional as F

from exporting import Lambda, randomize_norms, save_case

Pair = collections.namedtuple("Pair", ["first", "second_part"])
torch.utils._pytree._register_namedtuple(Pair, serialized_type_name="cases.Pair")
torch.manual_seed(0)
randn = torch.randn


def case(name, module, *args, **options):
    save_case(name, randomize_norms(module), args, records_state=True, **options)


def convolutions():
    def block(inputs, outputs, size, activation, **options):
        return nn.Sequential(nn.Conv2d(inputs, outputs, size, **options), nn.BatchNorm2d(outputs), activation)

    case(
        "conv_direct",
        nn.Sequential(
            block(3, 10, 7, nn.ReLU(inplace=True), stride=2, padding=3, bias=False),
            nn.MaxPool2d(3, 2, 1, ceil_mode=True),
            block(10, 12, (1, 3), nn.SiLU(inplace=True), padding=(0, 2), dilation=2, groups=2),
            block(12, 7, 1, nn.Hardswish(), stride=2),
            nn.AvgPool2d(2, padding=1, count_include_pad=False),
        ),
        randn(2, 3, 37, 29),
    )
    case(
        "conv_depthwise",
        nn.Sequential(
            *[
                block(10, 10, size, nn.ReLU6(inplace=True), stride=stride, padding=size // 2, groups=10)
                for size, stride in [(3, 1), (5, 1), (7, 1), (3, 2), (5, 2), (7, 2), (4, 1), (3, 3)]
            ]
        ),
        randn(2, 10, 61, 75),
    )
    residual = Lambda(
        lambda self, x: self.b(self.a(x)).add_(x).relu_(),
        a=block(64, 64, 3, nn.GELU(), padding=1),
        b=block(64, 64, 3, nn.Identity(), padding=1),
    )
    sizes = {0: Dim("batch"), 2: Dim("height"), 3: Dim("width")}
    case("conv_winograd", residual, randn(2, 64, 23, 18), dynamic_shapes=(sizes,), more_calls=[(randn(1, 64, 3, 41),)])
    spoilt = randn(1, 64, 12, 12)
    spoilt[0, 3, 5, 5], spoilt[0, 9, 0, 11] = math.inf, math.nan
    case("conv_not_finite", nn.Conv2d(64, 64, 3, padding=1), spoilt)
    case("conv_strided_not_finite", nn.Conv2d(64, 64, 3, 2, 1), spoilt.repeat(1, 1, 4, 4))
    blind = nn.Conv2d(64, 64, 1)
    blind.weight.data[5, 7] = math.inf
    case("zero_times_infinity", blind, (randn(1, 64, 9, 9) - 1).relu())
    case("conv_small_winograd", residual, randn(1, 64, 4, 6))
    case(
        "conv_1d",
        Lambda(
            lambda self, x: F.gelu(self.norm(self.conv(x)) + x),
            conv=nn.Conv1d(6, 6, 5, padding=2),
            norm=nn.BatchNorm1d(6),
        ),
        randn(2, 6, 19),
    )
    case("conv_unbatched", nn.Conv2d(3, 4, 2, padding="same"), randn(3, 5, 6))
    case(
        "conv_channels_last",
        block(4, 8, 3, nn.Tanh()).to(memory_format=torch.channels_last),
        randn(2, 4, 6, 6).to(memory_format=torch.channels_last),
    )
    case(
        "conv_then_view",
        Lambda(lambda self, x: self.head(self.conv(x).view(2, -1)), conv=nn.Conv2d(3, 4, 3), head=nn.Linear(36, 5)),
        randn(2, 3, 5, 5),
    )


def layers():
    def attend(self, x, keep):
        q, k, v = self.qkv(self.norm(x)).unflatten(-1, (3, 4, 6)).permute(2, 0, 3, 1, 4).unbind()
        masked = F.scaled_dot_product_attention(q, k, v, keep[:, None, None, :])
        causal = F.scaled_dot_product_attention(q, k[:, :2], v[:, :2], is_causal=True, enable_gqa=True)
        return x + self.out((masked + causal).transpose(1, 2).flatten(2))

    length = Dim("length", max=64)
    case(
        "attention",
        Lambda(attend, norm=nn.LayerNorm(24), qkv=nn.Linear(24, 72), out=nn.Linear(24, 24)),
        randn(2, 9, 24),
        randn(2, 9) > -1,
        dynamic_shapes=({1: length}, {1: length}),
        more_calls=[(randn(2, 47, 24), randn(2, 47) > 0)],
    )
    case(
        "mlp",
        nn.Sequential(
            nn.Linear(5, 33), nn.BatchNorm1d(33), nn.ReLU(), nn.Dropout(), nn.Linear(33, 3, bias=False), nn.Sigmoid()
        ),
        randn(7, 5),
    )
    case("mostly_zeros", nn.Sequential(nn.ReLU(), nn.Linear(300, 136), nn.GELU()), randn(3, 70, 300) - 1)
    case("norm_across_rows", nn.Sequential(nn.Linear(4, 6), nn.BatchNorm1d(6)), randn(2, 6, 4))
    tied = Lambda(
        lambda self, ids: self.head(self.embed(ids) @ self.mix @ self.mix),
        embed=nn.Embedding(11, 4),
        head=nn.Linear(4, 11),
        mix=nn.Parameter(randn(4, 4)),
    )
    tied.head.weight = tied.embed.weight
    case("tied_weights", tied, torch.tensor([[1, 10, 3]]))
    table = nn.Sequential(nn.Embedding(403, 16), nn.Linear(16, 403, bias=False))
    table[1].weight = table[0].weight
    case("large_tied_weight", table, torch.tensor([0, 7, 8, 399, 400, 402]))
    case("float16", nn.Sequential(nn.Linear(4, 3), nn.ReLU()).half(), torch.ones(2, 4).half())


def spelled_out():
    """What the passes recognise, and near misses that they must leave alone."""

    def formulas(self, x):
        a, b, c, d, e, f = (layer(x) for layer in self.layers)
        return (
            0.5 * a * (1.0 + torch.tanh(math.sqrt(2.0 / math.pi) * (a + 0.044715 * torch.pow(a, 3.0)))),
            b * 0.5 * (1.0 + torch.tanh(0.79788456 * b * (1 + 0.044715 * b * b))),
            c * 0.5 * (1.0 + torch.erf(c / math.sqrt(2.0))),
            d.sigmoid() * d,
            e * F.relu6(e + 3) / 6,
            torch.addmm(self.bias, f.view(-1, 9), self.weight).view(2, 3, 4).relu(),
        )

    def near_misses(self, x):
        a, b = self.layers[0](x), self.layers[1](x)
        gate = a.sigmoid()
        a.add_(1)
        return (
            a * gate,
            b * x.sum().sigmoid(),
            b * 0.5 * (1.0 + torch.erf(b / 1.4)),
            b * F.relu6(torch.add(b, 3, alpha=2)) / 6,
            torch.addmm(self.bias, b.view(-1, 9), self.weight).view(3, 2, 4),
        )

    def scaled(self, image, x):
        channels = (self.conv(image) * self.gain[:, None, None] + 2).relu()
        along_rows = self.conv(image) * self.gain
        return channels, along_rows, self.gain + 0.5 * self.linear(x), self.linear(x) + self.gain[:, None]

    def standardized(self, x):
        weight = F.batch_norm(self.weight.reshape(1, 4, -1), None, None, training=True)
        return F.conv2d(x, weight.reshape_as(self.weight))

    case("standardized", Lambda(standardized, weight=randn(4, 2, 3, 3)), randn(1, 2, 5, 5))
    for name, forward in {"formulas": formulas, "near_misses": near_misses}.items():
        layers = nn.ModuleList(nn.Linear(5, 9) for _ in range(6))
        case(name, Lambda(forward, layers=layers, weight=randn(9, 4), bias=randn(4)), 3 * randn(2, 3, 5))
    module = Lambda(scaled, conv=nn.Conv2d(2, 4, 1), linear=nn.Linear(3, 4), gain=randn(4))
    case("scaled", module, randn(1, 2, 4, 4), randn(4, 3))
    block = [nn.Conv2d(2, 4, 3), nn.BatchNorm2d(4), nn.Hardswish(), nn.MaxPool2d(2), nn.LayerNorm(3), nn.Linear(3, 8)]
    case("decomposed", nn.Sequential(*block, nn.Dropout(), nn.SiLU()), randn(2, 2, 8, 8), decompose=True)


def decoder_parts():
    """RMS norm and the rotary embedding as Llama spells them, and near misses."""

    def normalized(x, dims=-1, eps=1e-5):
        return x * torch.rsqrt(x.pow(2).mean(dims, keepdim=True) + eps)

    def rotated(x, cos, sin, middle=None, dim=-1):
        middle = middle or x.shape[dim] // 2
        before = (slice(None),) * (dim % x.dim())
        return x * cos + torch.cat((-x[(*before, slice(middle, None))], x[(*before, slice(middle))]), dim) * sin

    def parts(self, x, cos, sin):
        heads = (self.gain * normalized(x)).unflatten(-1, (2, 10)).transpose(1, 2)
        return (
            rotated(heads, cos, sin),
            rotated(x[..., 3:13], cos[:1], sin),
            rotated(x[..., ::2], cos, sin.t().contiguous().t())[:, -1],
            normalized(x.transpose(0, 1)) * (1 + self.gain),
        )

    def near_misses(self, x, cos, sin):
        return (
            normalized(x, 1),
            normalized(x, (1, 2)),
            normalized(x, eps=self.gain[0].abs()),
            normalized(x + 1) * self.gain[:1],
            normalized(x + 2) * self.gain[:6, None],
            F.rms_norm(x, (6, 20)) * self.gain,
            rotated(x[..., :10], cos, sin, middle=4),
            rotated(x[..., :10], cos, sin, dim=1),
            rotated(x[..., :10], cos[:, :1], sin),
            rotated(x[..., :9], cos[:, :9], sin[:, :9]),
            rotated(x[0, :1, :10], cos, sin),
            rotated(x[..., :10], cos.double(), sin),
        )

    def inputs(length):
        return randn(2, length, 20), randn(length, 10), randn(length, 10)

    length = Dim("length", max=64)
    shapes = ({1: length}, {0: length}, {0: length})
    more = [inputs(n) for n in (1, 13)]
    case("decoder_parts", Lambda(parts, gain=randn(20)), *inputs(6), dynamic_shapes=shapes, more_calls=more)
    case("decoder_near_misses", Lambda(near_misses, gain=randn(20)), *inputs(6))


def picked_rows():
    """Results of which one row is read, and near misses where the others matter too."""

    def transformer(self, x, mask):
        q, k, v = self.qkv(self.norm(x)).unflatten(-1, (3, 2, 4)).permute(2, 0, 3, 1, 4).unbind()
        mixed = F.scaled_dot_product_attention(q, k, v, mask).transpose(1, 2).reshape(x.shape)
        x = x + self.out(mixed)
        x = x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + 1e-6)
        return self.pick(self.norm(x + self.out(F.gelu(self.out(x)))))

    def near_misses(self, x):
        a, b, c, d, e, f, g = (self.out(x + i) for i in range(7))
        causal = F.scaled_dot_product_attention(b, x, x, is_causal=True)
        written = e.relu()
        first = written[:, 0]
        first.add_(1)
        return (
            a[:, 0] + a[:, 1],
            causal[:, -1],
            (c - c.mean(1, keepdim=True))[:, 2],
            F.layer_norm(d, d.shape[1:])[:, -2],
            written,
            f.reshape(2, 8, 8).transpose(1, 2).relu()[:, 3:4],
            g.reshape(8, 2, 8).sin()[1],
        )

    length = Dim("length", max=64)
    for name, pick in {"first_row": lambda x: x[:, 0], "last_row": lambda x: x[:, -1:]}.items():
        module = Lambda(transformer, norm=nn.LayerNorm(8), qkv=nn.Linear(8, 24), out=nn.Linear(8, 8))
        module.pick = pick
        shapes = ({1: length}, {0: length, 1: length})
        more = [(randn(2, n, 8), randn(n, n)) for n in (1, 13)]
        case(name, module, randn(2, 5, 8), randn(5, 5), dynamic_shapes=shapes, more_calls=more)
    case("row_of_copy", Lambda(lambda self, x: x.t().contiguous()[:, 0]), randn(3, 4))
    case("other_rows_matter", Lambda(near_misses, out=nn.Linear(8, 8)), randn(2, 8, 8))


def mutation():
    def write_through_view(self, x):
        y = self.conv(x)
        flat = y.reshape(-1)
        before = y + 0
        flat[::2] = 0
        y.relu_()
        return before, y, flat

    def read_after_write(self, x):
        y = self.linear(x)
        z = y.sigmoid()
        y.mul_(2)
        return y + z

    def write_between(self, x):
        y = self.linear(x)
        x.add_(1)
        return y + x

    def count(self, x):
        self.total.add_(x.sum())
        self.weight.mul_(0.5)
        return F.linear(x, self.weight) + self.total

    def fill_constant(self, x):
        y = torch.zeros(3, 4)
        y[1] += x[0]
        return y

    def strided(self, x):
        return self.conv(x).relu().as_strided((3, 4), (5, 2), 1)

    x = randn(3, 4)
    case("write_through_view", Lambda(write_through_view, conv=nn.Conv2d(2, 3, 1)), randn(1, 2, 4, 4))
    case("read_after_write", Lambda(read_after_write, linear=nn.Linear(4, 4)), x)
    case("write_between", Lambda(write_between, linear=nn.Linear(4, 4)), x.clone())
    case("fill_constant", Lambda(fill_constant), x, more_calls=[(x,)])
    case("as_strided", Lambda(strided, conv=nn.Conv2d(2, 3, 1)), randn(1, 2, 4, 4))
    case("stateful", Lambda(count, total=torch.zeros(()), weight=randn(2, 4)), x, more_calls=[(x,), (x,)])
    case(
        "stateful_decomposed",
        Lambda(count, total=torch.zeros(()), weight=randn(2, 4)),
        x,
        more_calls=[(x,)],
        decompose=True,
    )
    case("returns_weight", Lambda(lambda self, x: (self.table[0], x), table=randn(2, 3)), x)


def signatures():
    def nested(self, pair, options, scale, *, bias, mode="sum", unused=None):
        total = pair[0] * scale + pair[1] * options["gain"] + bias
        return {
            "total": total,
            "__proto__": [Pair(total.max(), 3), None],
            "top": tuple(total.topk(2)),
            "by_number": {7: total},
        }

    def constants(self, x):
        return x * self.hidden + self.plain + torch.tensor([1.0, float("-inf")]).clamp(min=-5).sum(), x.clamp(
            max=float("inf")
        )

    def reshaped(self, x, y):
        return torch.cat([x, x]).reshape(x.shape[0] * 2 * 3 // 2, -1).sum() + y.sum(), x.shape[0] + 1

    def without_grad(self, x):
        with torch.no_grad():
            y = self.linear(x)
        return y + 1

    def autocast(self, x):
        with torch.autocast("cpu", dtype=torch.bfloat16):
            y = self.linear(x).relu()
            with torch.autocast("cpu", enabled=False):
                exact = self.linear(x)
            return y, y @ x.t(), y + x, F.mse_loss(y, x), exact

    case(
        "nested",
        Lambda(nested),
        (randn(3), randn(3)),
        {"gain": randn(3)},
        2.5,
        kwargs={"bias": randn(3), "mode": "sum", "unused": None},
    )
    holder = Lambda(constants)
    holder.register_buffer("hidden", randn(2), persistent=False)
    holder.plain = randn(2)
    case("constants", holder, randn(2))
    rows = Dim("rows", min=3, max=20)
    case(
        "dynamic",
        Lambda(reshaped),
        randn(4, 6),
        randn(9),
        dynamic_shapes=({0: rows}, {0: 2 * rows + 1}),
        more_calls=[(randn(20, 6), randn(41))],
    )
    case(
        "guarded",
        Lambda(lambda self, x: x.view(-1, 4).sum(0)),
        randn(8),
        dynamic_shapes=({0: Dim.AUTO},),
        more_calls=[(randn(16),)],
    )
    case("autocast", Lambda(autocast, linear=nn.Linear(2, 2)), randn(3, 2))
    case("without_grad", Lambda(without_grad, linear=nn.Linear(2, 2)), randn(3, 2))


def control_flow():
    def branch(self, x):
        return torch.cond(x.sum() > 0, lambda x: self.linear(x).relu(), lambda x: x.cos(), (x,))

    def loop(self, x):
        return torch.while_loop(lambda i, y: i < 4, lambda i, y: (i + 1, y * x + 1), (torch.tensor(0), x.clone()))

    def rows(self, x, y):
        return torch._higher_order_ops.map(lambda row, y: (row * y).sin(), x, y)

    def positive(self, x):
        kept = x[x > 0]
        return kept * kept.shape[0]

    case("cond", Lambda(branch, linear=nn.Linear(3, 3)), torch.ones(2, 3), more_calls=[(-torch.ones(2, 3),)])
    case("while_loop", Lambda(loop), randn(3))
    case("map", Lambda(rows), randn(4, 3), randn(3))
    case("data_dependent", Lambda(positive), randn(9), more_calls=[(-torch.ones(9),)])


for group in (convolutions, layers, spelled_out, decoder_parts, picked_rows, mutation, signatures, control_flow):
    group()
