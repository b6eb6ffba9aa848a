"""torch.optim: steps on given gradients, the rates that schedulers set, and gradient clipping."""

import torch
from torch import nn, optim

from values import encode, write_json

torch.manual_seed(0)
STEPS = 6
EPOCHS = 14


def stepped(name, dtype=torch.float32, **options):
    # One parameter is transposed, one has no dimensions, and one gets no gradient at first.
    parameters = [nn.Parameter(x) for x in (torch.randn(5, 3).t().to(dtype), torch.randn(()), torch.randn(1031))]
    case = {"name": name, "options": encode(options), "parameters": encode(parameters, keeps_layout=True), "steps": []}
    optimizer = getattr(optim, name)([{"params": parameters[:2]}, {"params": parameters[2:], "lr": 0.05}], **options)
    for step in range(STEPS):
        for parameter in parameters[: 2 if step == 0 else 3]:
            parameter.grad = torch.randn(parameter.shape, dtype=parameter.dtype)
        case["steps"].append(encode([parameter.grad for parameter in parameters]))
        optimizer.step()
    return case | {"result": encode(parameters), "state": encode(optimizer.state_dict())}


def make_scheduler(optimizer, name, *args):
    if name == "SequentialLR":
        args = ([make_scheduler(optimizer, *part) for part in args[0]], args[1])
    if name == "LambdaLR":
        args = (lambda epoch: 1 / (epoch + 1),)
    return getattr(optim.lr_scheduler, name)(optimizer, *args)


def scheduled(*specs, algorithm="SGD"):
    groups = [{"params": [nn.Parameter(torch.ones(1))], "lr": lr} for lr in (0.1, 0.02)]
    optimizer = getattr(optim, algorithm)(groups)
    schedulers = [make_scheduler(optimizer, *spec) for spec in specs]
    metrics = [5, 4, 4, 4.1, 3.9, 4, 4, 4, 4, 4, 2, 6, 2, 2]
    rows = []
    for metric in metrics[:EPOCHS]:
        rows.append([x for g in optimizer.param_groups for x in (g["lr"], g.get("betas", [g.get("momentum")])[0])])
        optimizer.step()
        for scheduler in schedulers:
            scheduler.step(*[metric] * isinstance(scheduler, optim.lr_scheduler.ReduceLROnPlateau))
    return {"name": specs[0][0], "specs": specs, "algorithm": algorithm, "metrics": metrics, "rows": rows}


def clipped(name, *args):
    parameters = [nn.Parameter(torch.empty(shape)) for shape in [(3, 4), (5,)]]
    for parameter in parameters:
        parameter.grad = torch.randn_like(parameter)
    gradients = [parameter.grad for parameter in parameters]
    case = {"name": name, "args": encode(list(args)), "before": encode(gradients)}
    return case | {"result": encode(getattr(nn.utils, name)(parameters, *args)), "after": encode(gradients)}


write_json(
    "optimizers",
    [
        *[stepped(name) for name in ["SGD", "Adam", "AdamW", "RMSprop"]],
        stepped("SGD", lr=0.1, momentum=0.9, dampening=0.2, weight_decay=0.1),
        stepped("SGD", torch.float64, lr=0.1, momentum=0.5, nesterov=True, maximize=True),
        stepped("Adam", lr=0.1, betas=(0.8, 0.5), weight_decay=0.1, amsgrad=True, maximize=True),
        stepped("Adam", torch.complex64, lr=0.1, eps=0.01),
        stepped("AdamW", torch.float64, lr=0.1, weight_decay=0.3, amsgrad=True),
        stepped("RMSprop", alpha=0.8, momentum=0.5, centered=True, weight_decay=0.1),
        stepped("RMSprop", torch.float64, maximize=True, momentum=0.9),
    ],
)
write_json(
    "schedulers",
    [
        scheduled(("StepLR", 3, 0.5)),
        scheduled(("MultiStepLR", [0, 4, 4, 9])),
        scheduled(("ExponentialLR", 0.9), ("StepLR", 4)),
        scheduled(("CosineAnnealingLR", 5, 0.001)),
        scheduled(("LinearLR",)),
        scheduled(("LinearLR", 1, 0, 9)),
        scheduled(("LambdaLR",)),
        scheduled(("OneCycleLR", [0.5, 0.2], EPOCHS)),
        scheduled(("OneCycleLR", 0.5, None, 2, 7, 0.25, "linear", True, 0.8, 0.9, 10, 100, True), algorithm="Adam"),
        scheduled(("ReduceLROnPlateau", "min", 0.5, 1, 0.05, "rel", 1, 0.008)),
        scheduled(("ReduceLROnPlateau", "max", 0.5, 2, 0.5, "abs")),
        scheduled(("SequentialLR", [("LinearLR", 0.1, 1, 3), ("CosineAnnealingLR", 6), ("StepLR", 2)], [3, 9])),
    ],
)
write_json(
    "clipping",
    [
        *[clipped("clip_grad_norm_", *args) for args in [(1,), (100,), (2, 1), (0.5, float("inf"))]],
        clipped("clip_grad_value_", 0.5),
    ],
)
