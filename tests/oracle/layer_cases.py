"""What OpInfo lacks: recurrent, backward and torchvision operators, and the wrappers in torch.nn.functional."""

import itertools
import random

import torch
import torch.nn.functional as F
import torchvision
from torch import nn
from torch.nn.utils import rnn

from recording import SEED, Recorder
from values import encode, write_json

aten = torch.ops.aten
torch.manual_seed(0)
random.seed(0)


class SelectiveRecorder(Recorder):
    """Records the operators whose names contain one of `words`. Recording a draw of inputs would reseed it."""

    def __init__(self, words):
        super().__init__(expects_error=False)
        self.words = words

    def __torch_dispatch__(self, op, types, args=(), kwargs=None):
        is_wanted = any(word in op.name() for word in self.words)
        return super().__torch_dispatch__(op, types, args, kwargs) if is_wanted else op(*args, **(kwargs or {}))


def operators(*words, keeps_composites=True):
    """Runs the decorated function in float32 and in float64, and writes the calls that it makes."""

    def write(function):
        with torch.inference_mode(keeps_composites), SelectiveRecorder(words) as recorder:
            for dtype in (torch.float64, torch.float32):
                torch.set_default_dtype(dtype)
                function()
        write_json(f"operators-{function.__name__}", recorder.calls)

    return write


def leaf(*shape):
    return torch.randn(shape, requires_grad=True)


def differentiate(output):
    output.backward(torch.randn_like(output))


def pick(choices, count):
    return [random.choice(choices) for _ in range(count)]


def in_either_layout(*shape):
    x = torch.randn(shape)
    return x.movedim(1, -1).contiguous().movedim(-1, 1) if random.random() < 0.5 else x


@operators("convolution", keeps_composites=False)
def convolutions():
    for dims, transposed, _ in itertools.product((1, 2, 3), (False, True), range(10)):
        groups = random.choice((1, 1, 2, 4))
        inputs, outputs = pick((1, 3, 8), 2)
        stride, dilation, size = pick((1, 1, 2, 3, 4), dims), pick((1, 1, 2, 3), dims), pick((1, 2, 3), dims)
        extra = [random.randrange(max(pair)) * transposed for pair in zip(stride, dilation, strict=True)]
        weight = leaf(*((groups * inputs, outputs) if transposed else (groups * outputs, inputs)), *size)
        x = in_either_layout(2, groups * inputs, *pick((7, 8), dims)).requires_grad_()
        if x.numel() * outputs < 20_000:
            options = stride, pick((0, 1, 3), dims), dilation, transposed, extra, groups
            differentiate(torch.convolution(x, weight, leaf(groups * outputs), *options))
    differentiate(F.conv2d(leaf(5, 8, 20, 20), leaf(16, 8, 3, 3), padding=1))
    for channels, convolve, _ in itertools.product((2, 16, 37), (F.conv2d, F.conv_transpose2d), range(4)):
        x = in_either_layout(2, channels, *pick((9, 10), 2)).requires_grad_()
        options = {"stride": pick((1, 2, 3), 2), "padding": pick((0, 1, 4), 2), "dilation": pick((1, 2), 2)}
        differentiate(convolve(x, leaf(channels, 1, *pick((1, 3, 5), 2)), groups=channels, **options))
    differentiate(F.conv2d(leaf(0, 2, 5, 5), leaf(4, 2, 3, 3), leaf(4)))


@operators("pool", "col2im", keeps_composites=False)
def pools():
    for dims, ceil_mode, _ in itertools.product((2, 3), (False, True), range(4)):
        x = in_either_layout(2, random.choice((1, 6)), *pick((6, 7), dims)).requires_grad_()
        window = pick((2, 3), dims), pick((1, 2, 3), dims), pick((0, 1), dims)
        differentiate(getattr(F, f"max_pool{dims}d")(x, *window, pick((1, 2), dims), ceil_mode))
        options = ceil_mode, random.choice((False, True)), random.choice((None, 5))
        differentiate(getattr(F, f"avg_pool{dims}d")(x, *window, *options))
        differentiate(getattr(F, f"adaptive_avg_pool{dims}d")(x, pick((2, 3, 9), dims)))
    ties = torch.randn(1, 6, 7, 7).round()
    F.max_pool2d_with_indices(ties.masked_fill(ties == 2, torch.nan).masked_fill(ties < 0, -torch.inf), 2)
    F.fold(torch.randn(2, 12, 16), (7, 6), 2, dilation=(1, 2), padding=(1, 0), stride=(2, 1))
    F.fold(torch.randn(18, 4), (4, 4), 3)


@operators("upsample", keeps_composites=False)
def interpolations():
    plain = [{"mode": mode} for mode in ("nearest", "nearest-exact")]
    plain += [{"mode": mode, "align_corners": aligns} for mode in ("bilinear", "bicubic") for aligns in (False, True)]
    smooth = [{"mode": mode, "antialias": True} for mode in ("bilinear", "bicubic", "lanczos")]
    targets = [{"scale_factor": factor} for factor in (2, 0.37, 1.04, (1.04, 2.03))] + [{"size": (131, 5)}]
    for options, target in itertools.product([*plain, *smooth, {"mode": "inter-area"}], targets):
        x = in_either_layout(1, random.choice((2, 3)), 13, 11)
        has_gradient = options in plain and options["mode"] != "nearest-exact"
        output = F.interpolate(x.requires_grad_(has_gradient), **options, **target)
        if has_gradient:
            differentiate(output)
        F.interpolate(torch.randint(256, x.shape, dtype=torch.uint8), **options, **target)


@operators("norm", "softmax_backward", keeps_composites=False)
def norms():
    for shape in ((4, 6), (3, 6, 5), (2, 6, 4, 5)):
        x = in_either_layout(*shape).requires_grad_()
        for training in (False, True):
            differentiate(F.batch_norm(x, torch.randn(6), torch.rand(6) + 0.5, leaf(6), leaf(6), training))
        differentiate(F.batch_norm(x, None, None, training=True))
        differentiate(F.group_norm(x, 2, leaf(6), leaf(6)))
        differentiate(F.group_norm(x, 1))
        differentiate(F.layer_norm(x, shape[1:], leaf(*shape[1:]), leaf(*shape[1:])))
        differentiate(F.layer_norm(x, shape, leaf(*shape)))
        differentiate(x.softmax(1) + x.log_softmax(0))
    x, statistics = torch.randn(4, 6), (torch.randn(6), torch.rand(6) + 0.5)
    aten._native_batch_norm_legit_no_training(x, None, None, *statistics, 0.1, 1e-5)
    aten._native_batch_norm_legit_functional(x, None, None, *statistics, True, 0.1, 1e-5)
    aten._batch_norm_no_update(x, None, None, *statistics, 0.1, 1e-5)


@operators("norm")
def weight_norms():
    v = torch.randn(3, 4, 5)
    for dim in (-1, 0, 1, 2):
        torch._weight_norm(v, torch.norm_except_dim(v, 3, dim), dim)
    aten._weight_norm_interface(v, torch.randn(3, 1, 1), 0)


@operators("lstm", "gru", "rnn", "_sequence")
def recurrent():
    kinds = [(nn.LSTM, {}), (nn.LSTM, {"proj_size": 3}), (nn.GRU, {}), (nn.RNN, {}), (nn.RNN, {"nonlinearity": "relu"})]
    for (kind, options), flag in itertools.product(kinds, (False, True)):
        layer = kind(4, 6, num_layers=1 + flag, bias=flag, bidirectional=flag, batch_first=not flag, **options)
        _, state = layer(torch.randn(3, 3, 4))
        packed, _ = layer(rnn.pack_padded_sequence(torch.randn(5, 3, 4), [5, 2, 2]), state)
        rnn.pad_packed_sequence(packed, batch_first=flag, padding_value=-1, total_length=7 if flag else None)
    rnn.pack_padded_sequence(torch.randn(2, 4), [3, 1], batch_first=True)
    for cell in (nn.LSTMCell(4, 6), nn.GRUCell(4, 6), nn.RNNCell(4, 6), nn.RNNCell(4, 6, False, "relu")):
        cell(torch.randn(3, 4), cell(torch.randn(3, 4)))


@operators("torchvision", "affine_grid", "grid_sampler")
def vision():
    corners = torch.rand(200, 2) * 40 - 8
    boxes = torch.cat([corners, corners + torch.rand(200, 2) * 30], 1)
    for threshold, count in ((0.1, 200), (0.5, 200), (0.5, 0)):
        torchvision.ops.nms(boxes[:count], torch.randint(20, (count,)) / 20, threshold)
    regions = torch.cat([torch.randint(2, (12, 1)), boxes[:12]], 1)
    for aligned, ratio in itertools.product((False, True), (-1, 1, 2)):
        torchvision.ops.roi_align(in_either_layout(2, 21, 9, 12), regions, (3, 2), 0.4, ratio, aligned)
    for aligns, padding, size in itertools.product(
        (False, True), ("zeros", "border", "reflection"), ((2, 21, 5, 1), (2, 2, 3, 4, 5))
    ):
        grid = F.affine_grid(2 * torch.randn(2, len(size) - 2, len(size) - 1), size, aligns)
        F.grid_sample(in_either_layout(*size), grid, padding_mode=padding, align_corners=aligns)


@operators("_native_multi_head_attention", "_transformer_encoder_layer_fwd")
def transformers():
    x = torch.randn(2, 5, 8)
    masks = [(None, None), (torch.ones(5, 5).triu(1).bool(), 0), (torch.arange(5) >= torch.tensor([[5], [3]]), 1)]
    attention = [torch.randn(shape) / 3 for shape in ((24, 8), (24,), (8, 8), (8,))]
    rest = [torch.randn(shape) / 3 for shape in (8, 8, 8, 8, (16, 8), 16, (8, 16), 8)]
    for (mask, kind), flag in itertools.product(masks, (False, True)):
        aten._native_multi_head_attention(x, x, x, 8, 2, *attention, mask, True, flag, kind)
        aten._transformer_encoder_layer_fwd(x, 8, 2, *attention, flag, flag, 1e-5, *rest, mask, kind)


def functional_cases():
    images, volumes, rows, others = torch.randn(2, 4, 6, 7), torch.randn(2, 2, 4, 5, 6), *torch.randn(2, 5, 4)
    classes, signs, chances, table = torch.randint(4, (5,)), rows[:, 0].sign(), torch.rand(5, 4), torch.randn(4, 3)
    for dims, x in enumerate((images[0], images, volumes), 1):
        for mode in ("nearest", "nearest-exact", "area", ("linear", "bilinear", "trilinear")[dims - 1]):
            yield "interpolate", (x,), {"scale_factor": 1.7, "mode": mode}
        yield f"adaptive_max_pool{dims}d", (x, 3), {}
        yield f"adaptive_max_pool{dims}d_with_indices", (x, 2), {}
        yield f"lp_pool{dims}d", (x, 2, 3, 2), {"ceil_mode": True}
        yield f"max_unpool{dims}d", (*getattr(F, f"max_pool{dims}d_with_indices")(x, 2), 2), {"output_size": x.shape}
        yield f"dropout{dims}d", (x[0],), {"p": 0.3}
    yield "max_unpool2d", (*F.max_pool2d_with_indices(images[:, :, 1:], 3, 2, 1), 3, 2, 1), {}
    yield "interpolate", (images, (9, 3), None, "bicubic", True), {}
    yield "interpolate", (images.detach(), 3), {"mode": "inter-area"}
    yield "interpolate", (images, 3), {"mode": "lanczos", "antialias": True}
    yield "interpolate", (images,), {"scale_factor": (0.6, 1.3), "mode": "bilinear", "recompute_scale_factor": True}
    yield "fractional_max_pool2d", (images, 2), {"output_ratio": (0.5, 0.6)}
    yield "fractional_max_pool3d", (volumes, 2, 2), {}
    yield "grid_sample", (images, torch.randn(2, 3, 3, 2), "bicubic"), {"padding_mode": "reflection"}
    yield "affine_grid", (torch.randn(2, 2, 3), (2, 1, 3, 4)), {}
    yield "unfold", (images, 2), {"stride": (2, 1)}
    yield "fold", (torch.randn(2, 8, 12), (4, 5), 2), {}
    yield "pad", (images, (1, 2, 0, 1)), {"mode": "reflect"}
    yield "batch_norm", (images, rows[0], chances[0]), {"weight": rows[1]}
    yield "batch_norm", (images, None, None, rows[0], rows[1], True), {}
    yield "instance_norm", (images,), {"bias": rows[0]}
    yield "layer_norm", (images, (7,)), {"eps": 0.5}
    yield "local_response_norm", (images, 2), {"alpha": 0.5}
    yield "normalize", (images,), {}
    yield "embedding", (classes, table), {"padding_idx": -1, "max_norm": 1.0}
    yield "embedding_bag", (classes, table, torch.tensor([0, 2])), {"mode": "max"}
    yield "embedding_bag", (classes.view(1, 5), table), {}
    yield "softmin", (rows, 1), {}
    for name in ("dropout", "alpha_dropout", "feature_alpha_dropout", "softsign", "tanhshrink", "logsigmoid"):
        yield name, (images,), {}

    losses = [
        *[(name, (rows, others), {}) for name in ("l1_loss", "mse_loss", "smooth_l1_loss", "soft_margin_loss")],
        ("huber_loss", (rows, others), {"delta": 0.5}),
        ("cross_entropy", (rows, classes, chances[0]), {"ignore_index": 1, "label_smoothing": 0.1}),
        ("nll_loss", (rows, classes), {}),
        ("binary_cross_entropy", (chances, chances.flip(0)), {}),
        ("binary_cross_entropy_with_logits", (rows, chances), {"pos_weight": chances[0]}),
        ("multilabel_soft_margin_loss", (rows, chances.round()), {"weight": chances[0]}),
        ("multilabel_margin_loss", (rows, torch.randint(-1, 4, (5, 4))), {}),
        ("kl_div", (rows, chances), {}),
        ("poisson_nll_loss", (rows, chances * 4), {"full": True}),
        ("gaussian_nll_loss", (rows, others, chances[:, 0]), {"full": True, "eps": 0.3}),
        ("ctc_loss", (torch.randn(9, 2, 5).log_softmax(2), classes + 1, (9, 7), (3, 2)), {}),
        ("multi_margin_loss", (rows, classes, 2), {}),
        ("hinge_embedding_loss", (others[:, 0], signs), {}),
        ("margin_ranking_loss", (rows[:, 1], others[:, 0], signs), {"margin": 0.5}),
        ("cosine_embedding_loss", (rows, others, signs), {}),
        ("triplet_margin_loss", (rows, others, chances), {"swap": True}),
        ("triplet_margin_with_distance_loss", (rows, others, chances), {"swap": True}),
    ]
    for (name, args, options), reduction in itertools.product(
        losses, ({}, {"reduction": "none"}, {"reduction": "sum"})
    ):
        yield name, args, options | reduction
    yield "kl_div", (rows, others), {"reduction": "batchmean", "log_target": True}


def record_functional(name, args, options):
    def plain(value):
        return encode(value) if isinstance(value, torch.Tensor) else value

    case = {"name": name, "args": [plain(arg) for arg in args], "options": {k: plain(v) for k, v in options.items()}}
    torch.manual_seed(SEED)
    return case | {"seed": SEED, "output": encode(getattr(F, name)(*args, **options))}


write_json("functional", [record_functional(*case) for case in functional_cases()])
