"""What OpInfo leaves out: programs of views and writes, recurrent layers, the float32 kernels, and fine-tuning."""

import contextlib
import copy
import random

import torch
from torch import nn
from torch.nn import functional

from exporting import Lambda, randomize_norms
from gradients import gradient_case
from values import encode, output_path, write_json

aten = torch.ops.aten
torch.manual_seed(0)


def random_step(rng, values):
    """An operator's name, the positions of its tensors among the values, and its other arguments."""
    first = rng.randrange(len(values))
    shape = list(values[first].shape)
    dim = rng.randrange(len(shape) or 1)
    size = shape[dim] if shape else 1
    fitting = [i for i, value in enumerate(values) if list(value.shape) in (shape, shape[1:], [])]
    apart = [i for i in fitting if not torch._C._is_alias_of(values[i], values[first])] or [0]
    pair = [first, rng.choice(apart)]
    return rng.choice(
        [
            ("select.int", [first], [dim, rng.randrange(size or 1)]),
            ("slice.Tensor", [first], [dim, rng.randrange(size or 1), None, rng.choice([1, 2])]),
            ("transpose.int", [first], [dim, -1]),
            ("unsqueeze", [first], [dim]),
            ("view", [first], [[-1]]),
            ("diagonal", [first], [rng.choice([-1, 0, 1])]),
            ("clone", [first], []),
            ("sin", [first], []),
            ("mul.Tensor", pair, []),
            *[(name, pair, []) for name in ("add_.Tensor", "mul_.Tensor", "copy_", "sub_.Tensor")],
            *[(name, [first], []) for name in ("zero_", "tanh_", "neg_", "t_")],
        ]
    )


def view_program(seed):
    """Its last values are summed with random weights. None if PyTorch finds that it overwrote something saved."""
    rng = random.Random(seed)
    leaves = [torch.randn(3, 3, dtype=torch.float64, requires_grad=True) for _ in range(2)]
    values = [*(leaf.clone() for leaf in leaves), torch.ones(3, 3, dtype=torch.float64)]
    steps = []
    while len(steps) < 10:
        name, operands, rest = step = random_step(rng, values)
        base, _, overload = name.partition(".")
        is_fit = len(operands) == 1 or not torch._C._is_alias_of(*(values[i] for i in operands))
        # After t_ on a base, PyTorch's own views of it are laid over the gradient in its old order.
        if not is_fit or (name == "t_" and not values[operands[0]]._is_view()):
            continue
        with contextlib.suppress(RuntimeError, IndexError):
            values.append(getattr(getattr(aten, base), overload or "default")(*(values[i] for i in operands), *rest))
            steps.append(step)
    weights = [torch.randn_like(value) for value in values]
    loss = sum((value * weight).sum() for value, weight in zip(values, weights, strict=True))
    with contextlib.suppress(RuntimeError):
        expected = {"gradients": encode(list(torch.autograd.grad(loss, leaves, materialize_grads=True)))}
        flags = [value.requires_grad for value in values]
        return {"leaves": encode(leaves), "steps": steps, "weights": encode(weights), "requiresGrad": flags} | expected


def recurrent_cases():
    for layer, op in ((nn.LSTM, aten.lstm.input), (nn.GRU, aten.gru.input), (nn.RNN, aten.rnn_tanh.input)):
        for dtype, order in ((torch.float32, 1), (torch.float64, 2)):
            weights = layer(3, 4, 2, bidirectional=True, dtype=dtype)._flat_weights
            state = [torch.randn(4, 2, 4, dtype=dtype) for _ in range(2)]
            inputs = (torch.randn(5, 2, 3, dtype=dtype), state if layer is nn.LSTM else state[0], weights)
            yield gradient_case(op, ((*inputs, True, 2, 0.0, True, True, False), {}), order)


def kernel_cases():
    """Sizes that span several blocks of each float32 kernel, and end in a partial one."""
    r = torch.randn
    heads = [r(2, 131, 3, size).transpose(1, 2) for size in (10, 10, 13)]
    attention = aten.scaled_dot_product_attention.default
    images = r(3, 10, 9, 11)
    for op, *args in [
        (attention, *heads),
        (attention, *heads, None, 0.0, True),
        (attention, heads[0][:, :, :7], *heads[1:], r(7, 131) > 0),
        (attention, heads[0], heads[1][:1, :, :50], heads[2][:1, :, :50], None, 0.0, True),
        (aten.layer_norm.default, r(37, 150) + 3, [150], r(150), r(150)),
        *[
            (aten.batch_norm.default, x, r(10), r(10), None, None, True, 0.1, 1e-5, False)
            for x in (images, images.contiguous(memory_format=torch.channels_last))
        ],
        *[(aten.conv2d.default, images, r(12, 10, 3, 3), r(12), [step] * 2, [1, 1]) for step in (1, 2)],
        (aten.conv2d.default, images, r(10, 1, 3, 2), None, [1, 2], [0, 1], [2, 1], 10),
        (aten.max_pool2d.default, images, [3, 3], [2, 2], [1, 1]),
        (aten.linear.default, r(3, 21, 35), r(19, 35), r(19)),
        *[(op, r(1001) * 4) for op in (aten.gelu.default, aten.hardswish.default, aten.relu6.default)],
        *[(aten.hardtanh.default, r(99).to(dtype), -0.1, 0.1) for dtype in (torch.float32, torch.float16)],
        *[(op, r(5, 37, 6), dim) for op in (aten.softmax.int, aten.log_softmax.int) for dim in (1, 2)],
        (aten.cross_entropy_loss.default, r(33, 10), torch.randint(10, (33,))),
    ]:
        yield gradient_case(op, (args, {}))


def tie_cases():
    """Equal operands and equal eigenvalues, which random samples never have."""
    values = torch.tensor([0.0, 1, 2, torch.nan])
    x, low, high = torch.cartesian_prod(values, values, values).t()
    for op, *args in [
        *[(aten.clamp.Tensor, x, *limits) for limits in ((low, high), (low, None), (None, high))],
        *[(aten.clamp.default, values, *limits) for limits in ((0, 2), (1, 1), (2, 0), (1, None), (None, 1))],
        *[(op.default, x, low) for op in (aten.fmax, aten.fmin, aten.maximum, aten.minimum)],
        *[(op.default, torch.zeros(1)) for op in (aten.special_bessel_j1, aten.special_bessel_y1)],
        *[(op.default, torch.eye(3) * 2) for op in (aten.linalg_matrix_sqrth, aten.linalg_polar)],
        *[(op.default, values[:3], torch.ones(3), 0) for op in (aten.huber_loss, aten.smooth_l1_loss)],
        (aten.cholesky_solve.default, torch.randn(3, 2), torch.randn(3, 3)),
    ]:
        yield gradient_case(op, (args, {}))


def tuned_forward(self, x):
    features = functional.relu(self.norm(self.conv(x))).mean((2, 3))
    hidden = self.second(self.first(features).tanh())
    with torch.no_grad():
        scale = hidden.abs().mean()
        self.head.weight.clamp_(-0.4, 0.4)
    return self.head(self.frozen(hidden) / scale)


def write_fine_tuning():
    layers = {name: nn.Linear(4, 4) for name in ("first", "second", "frozen", "head")}
    layers["second"].weight = layers["first"].weight
    layers["frozen"].requires_grad_(False)
    model = randomize_norms(Lambda(tuned_forward, conv=nn.Conv2d(2, 4, 3), norm=nn.BatchNorm2d(4), **layers))
    images, labels = torch.randn(6, 2, 7, 7), torch.randint(4, (6,))
    torch.export.save(torch.export.export(copy.deepcopy(model), (images,)), output_path("tuned.pt2"))
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    for _ in range(3):
        optimizer.zero_grad()
        functional.cross_entropy(model(images), labels).backward()
        optimizer.step()
    flags = [[name, parameter.requires_grad] for name, parameter in model.named_parameters()]
    write_json("tuned", {"batch": encode([images, labels]), "parameters": flags, "state": encode(model.state_dict())})


write_json("programs", [program for seed in range(400) if (program := view_program(seed))])
write_json("recurrent", list(recurrent_cases()))
write_json("kernels", list(kernel_cases()))
write_json("ties", list(tie_cases()))
write_fine_tuning()
