"""torch.nn: each module's seeded weights, results and gradients, and the functions of torch.nn.init."""

import torch
from torch import nn

from exporting import randomize_norms
from values import encode, write_json

SEED = 3
torch.manual_seed(0)
r = torch.randn
cases = []


class Spec:
    """How to construct a module, in both languages. It may be an argument of another."""

    def __init__(self, name, *args, **options):
        self.name, self.args, self.options = name, args, options

    def build(self):
        return getattr(nn, self.name)(*[a.build() if isinstance(a, Spec) else a for a in self.args], **self.options)

    def encoded(self):
        args = [a.encoded() if isinstance(a, Spec) else encode(a) for a in self.args]
        return {"module": self.name, "args": args, "options": encode(self.options)}

    def on(self, *inputs, **keywords):
        torch.manual_seed(SEED)
        module = self.build()
        case = self.encoded() | {"seed": SEED, "initial": encode(module.state_dict())}
        case["parameters"] = [name for name, _ in module.named_parameters()]
        case["modules"] = [name for name, _ in module.named_modules()]
        case["inputs"], case["keywords"] = encode(list(inputs)), encode(keywords)
        with torch.no_grad():
            for parameter in randomize_norms(module).parameters():
                parameter.add_(torch.randn_like(parameter), alpha=0.1)
        case["loaded"] = encode(module.state_dict())

        def run():
            torch.manual_seed(SEED)
            return module(*[x.clone() if self.options.get("inplace") else x for x in inputs], **keywords)

        output = run()
        case["trained"], case["tracked"] = encode(output), encode(dict(module.named_buffers()))
        if case["parameters"]:
            (output[0] if isinstance(output, tuple) else output).sin().sum().backward()
            case["gradients"] = encode(torch.cat([parameter.grad.flatten() for parameter in module.parameters()]))
        module.eval()
        cases.append(case | {"evaluated": encode(run())})


def hide(*shape):
    """A bool mask that leaves the first key of each row."""
    return (torch.rand(shape) < 0.4).index_fill(-1, torch.tensor(0), False)


def basics():
    Spec("Linear", 5, 3).on(r(2, 4, 5))
    Spec("Linear", 20, out_features=3, bias=False, dtype=torch.float64).on(r(20).double())
    Spec("Embedding", 7, 4, -2).on(torch.tensor([[5, 1, 1], [0, 6, 5]]))
    Spec("Embedding", 7, 4, max_norm=1.0, scale_grad_by_freq=True).on(torch.tensor([5, 1, 1]))
    Spec("Sequential", Spec("Linear", 3, 4), Spec("Tanh"), Spec("Sequential", Spec("Linear", 4, 2))).on(r(2, 3))
    image = r(2, 4, 4, 6)
    for spec in [
        *map(Spec, ["Sequential", "Identity", "Flatten"]),
        Spec("Flatten", 0, 2),
        Spec("Unflatten", 1, [2, 2]),
        Spec("Upsample", scale_factor=2),
        Spec("Upsample", [5, 7], mode="bilinear", align_corners=True),
        Spec("PixelShuffle", 2),
        Spec("PixelUnshuffle", 2),
        Spec("ZeroPad2d", [1, 0, 2, 1]),
        Spec("ReflectionPad2d", 2),
        Spec("ReplicationPad2d", 1),
    ]:
        spec.on(image)


def activations():
    x = r(2, 3, 4) * 4
    in_place = "ReLU ReLU6 LeakyReLU ELU CELU SELU SiLU Mish Hardsigmoid Hardswish Hardtanh Dropout".split()
    others = "GELU GLU Sigmoid LogSigmoid Tanh Softplus Softsign Hardshrink Softshrink Tanhshrink PReLU".split()
    for spec in [
        *map(Spec, [*in_place, *others, "Dropout1d", "AlphaDropout"]),
        *[Spec(name, inplace=True) for name in in_place],
        *[Spec(name, 1) for name in ["Softmax", "Softmin", "LogSoftmax"]],
        *[Spec(name, 0.3) for name in ["LeakyReLU", "ELU", "CELU", "Softshrink", "Softplus", "Dropout"]],
        Spec("Hardtanh", max_val=2),
        Spec("Threshold", 0.5, -1, inplace=True),
        Spec("GELU", "tanh"),
        Spec("PReLU", 3, 0.1),
    ]:
        spec.on(x)
    Spec("Dropout2d").on(r(3, 4, 2, 2))
    Spec("Dropout3d").on(r(3, 4, 2, 2, 2))


def spatial(dims):
    x = r(2, 4, *[7, 6, 5][:dims])
    kernel = [3, 2, 4][:dims]

    def spec(name, *args, **options):
        return Spec(f"{name}{dims}d", *args, **options)

    for each in [
        spec("Conv", 4, 6, 3),
        spec("Conv", 4, 6, kernel, 2, 1, 1, 2, False),
        spec("Conv", 4, 2, kernel_size=3, padding="same", dilation=2),
        spec("Conv", 4, 2, 2, padding="same"),
        spec("Conv", 4, 2, 2, padding="valid"),
        spec("Conv", 4, 2, kernel, padding="same", padding_mode="reflect"),
        spec("Conv", 4, 2, 3, padding=[1, 2, 0][:dims], padding_mode="circular"),
        spec("ConvTranspose", 4, 6, kernel, 2, 1, 1, 2),
        spec("MaxPool", 2),
        spec("MaxPool", 3, 2, 1, return_indices=True, ceil_mode=True),
        spec("AvgPool", 2),
        spec("AvgPool", 3, 2, 1, count_include_pad=False),
        spec("AdaptiveAvgPool", 1),
        spec("AdaptiveAvgPool", [3, None, 2][:dims]),
        spec("AdaptiveMaxPool", 3),
        spec("AdaptiveMaxPool", 2, True),
        spec("BatchNorm", 4),
        spec("BatchNorm", 4, 1e-3, None, False),
        spec("BatchNorm", 4, track_running_stats=False, bias=False),
        spec("InstanceNorm", 4),
        spec("InstanceNorm", 4, affine=True, track_running_stats=True),
    ]:
        each.on(x)
    spec("Conv", 4, 2, 3).on(x[0])
    spec("InstanceNorm", 4).on(x[0])
    spec("ConvTranspose", 4, 2, 3, 2).on(x, output_size=[16, 13, 12][:dims])


def norms():
    for spec in [
        Spec("LayerNorm", 5),
        Spec("LayerNorm", [4, 5], 1e-2, bias=False),
        Spec("LayerNorm", 5, elementwise_affine=False),
        Spec("GroupNorm", 2, 4),
        Spec("RMSNorm", 5),
        Spec("LocalResponseNorm", 3, 0.5),
    ]:
        spec.on(r(3, 4, 5))


def recurrent():
    for name in ["RNN", "GRU", "LSTM"]:

        def state(*shape, name=name):
            return (r(*shape), r(*shape)) if name == "LSTM" else r(*shape)

        Spec(name, 3, 4).on(r(5, 2, 3))
        Spec(name, 3, 4, 2, bidirectional=True, batch_first=True).on(r(2, 5, 3), state(4, 2, 4))
        Spec(name, 3, 4, bias=False).on(r(5, 3), state(1, 4))
        Spec(f"{name}Cell", 3, 4).on(r(2, 3))
        Spec(f"{name}Cell", 3, 4, False).on(r(3), state(4))
    Spec("RNN", 3, 4, 1, "relu").on(r(5, 2, 3))
    Spec("RNNCell", 3, 4, nonlinearity="relu").on(r(2, 3), r(2, 4))
    Spec("LSTM", 3, 4, 2, proj_size=2, bidirectional=True).on(r(5, 2, 3))


def attention():
    x, memory = r(5, 2, 8), r(3, 2, 8)
    causal = nn.Transformer.generate_square_subsequent_mask(5)
    for weights in [True, False]:
        plain = Spec("MultiheadAttention", 8, 2)
        plain.on(x, x, x, need_weights=weights, attn_mask=causal, is_causal=True)
        plain.on(x, memory, memory, hide(2, 3), weights, hide(4, 5, 3), False)
        plain.on(x[:, 0], memory[:, 0], memory[:, 1], hide(3), weights, hide(2, 5, 3))
        odd = Spec("MultiheadAttention", 8, 2, 0.0, True, True, True, 3, 6, True)
        odd.on(r(2, 5, 8), r(2, 4, 3), r(2, 4, 6), r(2, 4), weights, r(5, 4))
    Spec("MultiheadAttention", 8, 4, 0.3, bias=False).on(x, x, x)
    encoding = Spec("TransformerEncoderLayer", 8, 2, 16, 0.0)
    decoding = Spec("TransformerDecoderLayer", 8, 2, 16, 0.0, "gelu", norm_first=True, bias=False)
    encoding.on(x, hide(5, 5), hide(2, 5))
    Spec("TransformerEncoderLayer", 8, 2, 16, 0.0, Spec("PReLU"), 1e-3, True, True).on(x)
    decoding.on(x, memory, causal, memory_key_padding_mask=hide(2, 3))
    Spec("TransformerEncoder", encoding, 2, Spec("LayerNorm", 8)).on(x, mask=causal, is_causal=True)
    Spec("TransformerDecoder", decoding, num_layers=2).on(x, memory, tgt_mask=causal)
    Spec("Transformer", 8, 2, 1, 2, 16, 0.0).on(memory, x, tgt_mask=causal, src_key_padding_mask=hide(2, 3))


def losses():
    x, y, shares = r(4, 3), r(4, 3), torch.rand(4, 3)
    classes, signs, weight = torch.tensor([2, 0, 1, 1]), r(4, 3).sign(), torch.rand(3)
    for name, inputs, options in [
        ("L1Loss", (x, y), {}),
        ("MSELoss", (x, y), {}),
        ("SmoothL1Loss", (x, y), {"beta": 0.5}),
        ("HuberLoss", (x, y), {"delta": 0.5}),
        ("CrossEntropyLoss", (x, classes), {"weight": weight, "label_smoothing": 0.1, "ignore_index": 0}),
        ("NLLLoss", (x, classes), {"weight": weight}),
        ("BCELoss", (x.sigmoid(), shares), {"weight": weight}),
        ("BCEWithLogitsLoss", (x, shares), {"pos_weight": weight}),
        ("KLDivLoss", (x, shares), {"log_target": True}),
        ("PoissonNLLLoss", (x, shares * 5), {"full": True}),
        ("GaussianNLLLoss", (x, y, shares), {"full": True}),
        ("CTCLoss", (r(5, 1, 3).log_softmax(2), torch.tensor([[1, 1]]), [5], [2]), {"blank": 2}),
        ("SoftMarginLoss", (x, signs), {}),
        ("MultiMarginLoss", (x, classes), {"p": 2, "weight": weight}),
        ("MultiLabelMarginLoss", (x, torch.tensor([[1, -1, 0]] * 4)), {}),
        ("MultiLabelSoftMarginLoss", (x, shares.round()), {"weight": weight}),
        ("HingeEmbeddingLoss", (x, signs), {"margin": 0.5}),
        ("MarginRankingLoss", (x, y, signs), {"margin": 0.5}),
        ("CosineEmbeddingLoss", (x, y, signs[:, 0]), {"margin": 0.5}),
        ("TripletMarginLoss", (x, y, shares), {"swap": True, "margin": 2}),
    ]:
        Spec(name).on(*inputs)
        Spec(name, reduction="none", **options).on(*inputs)


def initialized(name, shape, *args, **options):
    torch.manual_seed(SEED)
    result = getattr(nn.init, name)(torch.empty(shape), *args, **options)
    return {"name": name, "shape": shape, "args": args, "options": options, "seed": SEED, "result": encode(result)}


for write in [basics, activations, norms, recurrent, attention, losses]:
    write()
for count in [1, 2, 3]:
    spatial(count)
write_json("modules", cases)

FILLS = "zeros_ ones_ uniform_ normal_ trunc_normal_ xavier_uniform_ xavier_normal_ kaiming_uniform_ kaiming_normal_"
write_json(
    "init",
    [
        *[initialized(name, [6, 4, 3]) for name in [*FILLS.split(), "orthogonal_"]],
        initialized("constant_", [2], 0.5),
        initialized("eye_", [2, 3]),
        initialized("normal_", [5], std=0.1),
        initialized("trunc_normal_", [40], 1, 2, 0, 3),
        initialized("trunc_normal_", [40], a=1, b=3),
        initialized("xavier_uniform_", [5, 4], nn.init.calculate_gain("tanh")),
        initialized("kaiming_normal_", [5, 4, 2], mode="fan_out", nonlinearity="relu"),
        initialized("orthogonal_", [7, 3], 2),
    ],
)
